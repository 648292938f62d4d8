//! A model server's address, from the ways in which people type or paste one.

use std::{fmt, net::IpAddr, str::FromStr};

use http::Uri;
use serde::{Deserialize, Serialize};

const OLLAMA_PORT: u16 = 11434;
const THIS_MACHINE: &str = "127.0.0.1";

/// What people copy along with an address. Longer endings come first.
const ENDPOINTS: [&str; 8] =
    ["/v1/chat/completions", "/v1/models", "/api/chat", "/api/generate", "/api/tags", "/api/version", "/api", "/v1"];

/// Invariant: `http` or `https`, a host, no password, and no endpoint or slash at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    base: String,
    host: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadAddress {
    #[error("That is not a server's address. It should look like http://127.0.0.1:11434.")]
    Malformed,
    #[error("An address with a user name or password in it is not supported.")]
    Credentials,
}

impl Address {
    /// The URL of an endpoint, given its path with the leading slash.
    pub fn join(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn is_ollamas_usual(&self) -> bool {
        self.is_local() && self.base.ends_with(&format!(":{OLLAMA_PORT}"))
    }

    pub fn is_secure(&self) -> bool {
        self.base.starts_with("https:")
    }

    /// Whether text sent there stays on this machine. Any name but `localhost` could point elsewhere.
    pub fn is_local(&self) -> bool {
        self.host == "localhost" || ip(&self.host).is_some_and(|ip| ip.is_loopback())
    }

    /// Whether the address itself shows that it is on the local network.
    pub fn is_nearby(&self) -> bool {
        match ip(&self.host) {
            // The last is 100.64.0.0/10, which private networks such as Tailscale use.
            Some(IpAddr::V4(ip)) => ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..]),
            Some(IpAddr::V6(ip)) => ip.is_unique_local() || ip.is_unicast_link_local(),
            None => self.host.ends_with(".local"),
        }
    }
}

fn ip(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

impl Default for Address {
    /// Where Ollama listens unless it is told otherwise.
    fn default() -> Self {
        Self { base: format!("http://{THIS_MACHINE}:{OLLAMA_PORT}"), host: THIS_MACHINE.into() }
    }
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(typed: &str) -> Result<Self, BadAddress> {
        let typed = typed.trim().trim_matches(['"', '\'']);
        if typed.is_empty() {
            return Ok(Self::default());
        }
        let has_scheme = typed.contains("://");
        let whole = match typed.trim_start_matches(':').parse::<u16>() {
            Ok(port) => format!("http://{THIS_MACHINE}:{port}"),
            Err(_) if has_scheme => typed.to_owned(),
            Err(_) => format!("http://{typed}"),
        };
        let uri: Uri = whole.parse().map_err(|_| BadAddress::Malformed)?;
        let scheme = uri.scheme_str().map(str::to_ascii_lowercase).filter(|it| it == "http" || it == "https");
        let (scheme, authority) = scheme.zip(uri.authority()).ok_or(BadAddress::Malformed)?;
        if authority.as_str().contains('@') {
            return Err(BadAddress::Credentials);
        }
        let has_port = authority.as_str() != authority.host();
        if authority.host().is_empty() || (has_port && authority.port_u16().is_none()) {
            return Err(BadAddress::Malformed);
        }
        // 0.0.0.0 is what a server listens on; browsers refuse to call it.
        let host = match ip(authority.host()) {
            Some(ip) if ip.is_unspecified() => THIS_MACHINE.to_owned(),
            _ => authority.host().to_ascii_lowercase(),
        };
        // As in Ollama's own client, a bare host means its usual port, and a scheme means that scheme's.
        let port = authority.port_u16().or((!has_scheme).then_some(OLLAMA_PORT));
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Ok(Self { base: format!("{scheme}://{host}{port}{}", without_endpoint(uri.path())), host })
    }
}

/// Keeps the path of a reverse proxy. Tidying twice changes nothing, since a stored address is read again.
fn without_endpoint(mut path: &str) -> &str {
    loop {
        path = path.trim_end_matches('/');
        match ENDPOINTS.iter().find_map(|endpoint| path.strip_suffix(endpoint)) {
            Some(shorter) => path = shorter,
            None => return path,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.base)
    }
}

impl TryFrom<String> for Address {
    type Error = BadAddress;

    fn try_from(text: String) -> Result<Self, BadAddress> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.base
    }
}
