//! Which kind of server is at an address, which models it has, and which of them to use.

use std::{collections::HashSet, time::Duration};

use serde_json::Value;

use super::{Address, Kind, ModelError, Profile, Server};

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

/// The models that we measure, smallest first.
pub const RECOMMENDED: [Recommended; 2] = [
    Recommended { name: "granite3.3:2b", bytes: 1_500_000_000, note: "For 8 GB of memory." },
    Recommended { name: "granite3.3:8b", bytes: 4_900_000_000, note: "For 16 GB of memory." },
];

pub const WHAT_SIZE_BUYS: &str = "A larger model has slightly better ideas, and takes longer. Of 26 test problems, \
    with a model playing the person, 22 ended right with granite3.3:8b, 21 with granite3.3:2b and 18 with no model.";

/// For a machine whose memory is not known.
const USUAL_MEMORY: u64 = 16 << 30;
/// A model that we have measured is preferred to one with up to this many times its parameters.
const MEASURED_EDGE: f64 = 1.25;
/// At the usual four to five bits each.
const BYTES_PER_PARAMETER: f64 = 0.6;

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
    /// Judged by the size, if the server does not say.
    pub parameters: u64,
    /// The tokens of context that the server was started with. Zero if it does not say.
    pub context: usize,
    /// Whether the server passes prompts on to another machine.
    pub cloud: bool,
    pub chats: bool,
    pub thinks: bool,
    /// Changes when the weights do. Empty if the server does not say.
    pub digest: String,
    /// Whether it is an earlier model of the list under another name. It can still be asked for by this one.
    pub is_copy: bool,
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
        let mut models: Vec<_> = entries.iter().filter_map(Installed::parse).filter(is_listed).collect();
        let mut digests = HashSet::new();
        for model in models.iter_mut().filter(|model| !model.digest.is_empty()) {
            model.is_copy = !digests.insert(model.digest.clone());
        }
        Ok(Self { kind, address: address.clone(), models })
    }

    /// Finds a model as Ollama would: case does not matter, and the tag `latest` may be left out.
    pub fn find(&self, name: &str) -> Option<&Installed> {
        self.models.iter().find(|model| short_name(&model.name).eq_ignore_ascii_case(short_name(name.trim())))
    }

    /// The model to use when the person has named none: the ablest local one that fits, or else the smallest.
    ///
    /// `memory` is this machine's, in bytes. The weights may take half, which leaves room for a context and a browser.
    pub fn pick(&self, memory: Option<u64>) -> Option<&Installed> {
        let room = memory.filter(|_| self.address.is_local()).unwrap_or(USUAL_MEMORY) / 2;
        let usable = self.models.iter().filter(|model| model.chats && !model.cloud && !model.is_copy);
        let is_measured = |model: &Installed| RECOMMENDED.iter().any(|it| it.name.eq_ignore_ascii_case(&model.name));
        let ability = |model: &&Installed| {
            let is_measured = is_measured(model);
            ((model.parameters as f64 * if is_measured { MEASURED_EDGE } else { 1.0 }) as u64, is_measured)
        };
        // Of equals, the first.
        let ablest = usable.clone().filter(|model| model.bytes <= room).rev().max_by_key(ability);
        ablest.or_else(|| usable.min_by_key(|model| model.bytes))
    }

    pub fn server(&self, model: &Installed) -> Server {
        let profile = Profile::of(self.kind, model);
        Server { kind: self.kind, address: self.address.clone(), model: model.name.clone(), profile }
    }
}

impl Installed {
    fn parse(entry: &Value) -> Option<Self> {
        let name = entry["id"].as_str().or(entry["name"].as_str())?;
        let bytes = entry["size"].as_u64().or(entry["meta"]["size"].as_u64()).unwrap_or(0);
        let parameters = entry["details"]["parameter_size"].as_str().and_then(count_in);
        let lower = name.to_ascii_lowercase();
        let is_remote = entry["remote_host"].as_str().is_some_and(|host| !host.is_empty());
        let cloud = is_remote || [":cloud", "-cloud"].iter().any(|end| short_name(&lower).ends_with(end));
        // Older listings have no capabilities. A wrong guess is put right by `/api/show`, or by the first call.
        let embeds =
            lower.contains("embed") || entry["details"]["family"].as_str().is_some_and(|it| it.contains("bert"));
        Some(Self {
            name: name.to_owned(),
            bytes,
            parameters: parameters
                .or(entry["meta"]["n_params"].as_u64())
                .unwrap_or((bytes as f64 / BYTES_PER_PARAMETER) as u64),
            context: entry["meta"]["n_ctx"].as_u64().and_then(|it| it.try_into().ok()).unwrap_or(0),
            cloud,
            chats: can(entry, "completion").unwrap_or(!embeds),
            thinks: can(entry, "thinking").unwrap_or(false),
            digest: entry["digest"].as_str().unwrap_or_default().to_owned(),
            is_copy: false,
        })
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

/// Reads "8.2B" or "134.52M".
fn count_in(size: &str) -> Option<u64> {
    let read = |(suffix, scale): (char, f64)| Some(size.strip_suffix(suffix)?.parse::<f64>().ok()? * scale);
    [('M', 1e6), ('B', 1e9), ('T', 1e12)].into_iter().find_map(read).map(|count| count as u64)
}

fn can(model: &Value, capability: &str) -> Option<bool> {
    Some(model["capabilities"].as_array()?.iter().any(|it| it == capability))
}

/// Whether a model can chat, from the response of Ollama's `/api/show`, if that says.
pub fn parse_show(body: &[u8]) -> Option<bool> {
    can(&serde_json::from_slice(body).ok()?, "completion")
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
