//! Which kind of server is at an address, which models it has, and which of them to use.

use std::{collections::HashSet, time::Duration};

use serde_json::Value;

use super::{Address, Kind, ModelError, Server};

/// Where servers list their models, in the order to try. Ollama serves both, but its own API has more controls.
pub const LISTINGS: [&str; 2] = ["/api/tags", "/v1/models"];

/// A listing needs no model, so it comes at once even from a busy server.
pub const LISTING_WAIT: Duration = Duration::from_secs(20);

/// A model that the page offers to download.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recommended {
    pub name: &'static str,
    pub bytes: u64,
    pub note: &'static str,
}

/// Best first.
pub const RECOMMENDED: [Recommended; 3] = [
    Recommended { name: "granite3.3:2b", bytes: 1_500_000_000, note: "The one we measure. For 8 GB of memory." },
    Recommended { name: "granite4.1:3b", bytes: 2_100_000_000, note: "Newer, not measured. For 8 GB of memory." },
    Recommended { name: "granite4.1:8b", bytes: 5_300_000_000, note: "Larger, not measured. For 16 GB of memory." },
];

/// About three billion parameters at four bits: large enough to read well, small enough to be quick on a laptop.
const HANDY_BYTES: f64 = 2.2e9;

#[derive(Clone, Debug, PartialEq)]
pub struct Catalog {
    pub kind: Kind,
    pub address: Address,
    pub models: Vec<Installed>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Installed {
    pub name: String,
    /// Zero if the server does not say.
    pub bytes: u64,
    /// Whether the server passes prompts on to another machine.
    pub cloud: bool,
    pub chats: bool,
    /// Changes when the weights do, as far as the server lets on.
    pub digest: String,
}

impl Catalog {
    /// Reads the response to a GET of one of the [`LISTINGS`].
    pub fn parse(address: &Address, status: u16, body: &[u8]) -> Result<Self, ModelError> {
        if status != 200 {
            return Err(match ModelError::from_response(status, body) {
                error @ (ModelError::Forbidden | ModelError::Busy | ModelError::Unreachable) => error,
                _ => ModelError::NotAModelServer,
            });
        }
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        // llama.cpp answers with both lists, but speaks only OpenAI's protocol.
        let (kind, entries) = match (body["data"].as_array(), body["models"].as_array()) {
            (Some(entries), _) => (Kind::OpenAi, entries),
            (None, Some(entries)) => (Kind::Ollama, entries),
            (None, None) => return Err(ModelError::NotAModelServer),
        };
        let mut names = HashSet::new();
        // Ollama can list a model twice, and again under the name that its runner knows it by.
        let is_listed = |model: &Installed| !model.name.starts_with("llamacpp:") && names.insert(model.name.clone());
        let models = entries.iter().filter_map(|entry| Installed::parse(entry, address)).filter(is_listed).collect();
        Ok(Self { kind, address: address.clone(), models })
    }

    /// Finds a model as Ollama would: case does not matter, and the tag `latest` may be left out.
    pub fn find(&self, name: &str) -> Option<&Installed> {
        self.models.iter().find(|model| short_name(&model.name).eq_ignore_ascii_case(short_name(name.trim())))
    }

    /// The model to use when the person has named none. Never a cloud model.
    pub fn pick(&self) -> Option<&Installed> {
        let usable = |model: &&Installed| model.chats && !model.cloud;
        let distance = |model: &Installed| (model.bytes.max(1) as f64 / HANDY_BYTES).ln().abs();
        let recommended = RECOMMENDED.iter().filter_map(|it| self.find(it.name)).find(usable);
        recommended.or_else(|| self.models.iter().filter(usable).min_by(|a, b| distance(a).total_cmp(&distance(b))))
    }

    pub fn server(&self, model: &Installed) -> Server {
        Server::new(self.kind, self.address.clone(), model.name.clone())
    }
}

impl Installed {
    fn parse(entry: &Value, address: &Address) -> Option<Self> {
        let name = entry["id"].as_str().or(entry["name"].as_str())?;
        let bytes = entry["size"].as_u64().or(entry["meta"]["size"].as_u64()).unwrap_or(0);
        let digest = entry["digest"].as_str().map_or_else(|| format!("{address} {name} {bytes}"), str::to_owned);
        let lower = name.to_ascii_lowercase();
        let is_remote = entry["remote_host"].as_str().is_some_and(|host| !host.is_empty());
        let cloud = is_remote || [":cloud", "-cloud"].iter().any(|end| short_name(&lower).ends_with(end));
        // Older listings have no capabilities. A wrong guess is put right by `/api/show`, or by the first call.
        let embeds =
            lower.contains("embed") || entry["details"]["family"].as_str().is_some_and(|it| it.contains("bert"));
        Some(Self { name: name.to_owned(), bytes, cloud, chats: chats(entry).unwrap_or(!embeds), digest })
    }

    /// The name without the tag that Ollama adds by itself, or the folder of a model file.
    pub fn label(&self) -> &str {
        let is_file = self.name.ends_with(".gguf");
        short_name(self.name.rsplit(['/', '\\']).next().filter(|_| is_file).unwrap_or(&self.name))
    }
}

fn short_name(name: &str) -> &str {
    name.strip_suffix(":latest").unwrap_or(name)
}

fn chats(model: &Value) -> Option<bool> {
    Some(model["capabilities"].as_array()?.iter().any(|it| it == "completion"))
}

/// Whether a model can chat, from the response of Ollama's `/api/show`, if that says.
pub fn parse_show(body: &[u8]) -> Option<bool> {
    chats(&serde_json::from_slice(body).ok()?)
}

/// Ollama's version, from the response of `/api/version`.
pub fn parse_version(body: &[u8]) -> Option<String> {
    Some(serde_json::from_slice::<Value>(body).ok()?["version"].as_str()?.to_owned())
}

/// A size as Ollama shows it, in decimal units.
pub fn size_in_words(bytes: u64) -> String {
    let (megabytes, tenths_of_gigabytes) = (bytes / 1_000_000, (bytes / 50_000_000).div_ceil(2));
    match megabytes {
        ..1000 => format!("{megabytes} MB"),
        _ => format!("{}.{} GB", tenths_of_gigabytes / 10, tenths_of_gigabytes % 10),
    }
}
