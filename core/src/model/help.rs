//! Why the page cannot use a model, and the exact steps that mend it.
//!
//! A browser tells a page only that a request failed. The cause is worked out from what else can be seen.

use super::{Address, catalog::RECOMMENDED};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    NotRunning,
    /// llama.cpp answers 503 while it loads its model.
    Starting,
    OriginRefused,
    OpenedAsFile,
    /// The person, or a policy, has denied this site access to the local network.
    PermissionDenied,
    /// The browser lets no secure page call this plain HTTP address.
    MixedContent,
    NotAModelServer,
    NeedsKey,
    NoModel,
    ModelMissing,
    CannotChat,
    IgnoresSchema,
    /// The chosen model runs in the cloud, and the person has not agreed to that.
    CloudModel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    MacOs,
    Windows,
    Linux,
}

/// Where the page is running.
#[derive(Clone, Debug, PartialEq)]
pub struct Visitor {
    /// As the browser sends it: `null` for a file.
    pub origin: String,
    pub user_agent: String,
}

/// What could be learned after a request failed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Signs {
    /// A request that does not ask to read the response got one, so something is listening.
    pub listening: bool,
    pub permission_denied: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub text: String,
    /// To be typed or pasted exactly.
    pub exact: Option<String>,
}

impl Visitor {
    pub fn system(&self) -> System {
        match &self.user_agent {
            agent if agent.contains("Windows") => System::Windows,
            agent if agent.contains("Mac OS X") => System::MacOs,
            _ => System::Linux,
        }
    }

    /// The cause of a request that failed with no response.
    pub fn diagnose(&self, address: &Address, signs: Signs) -> Trouble {
        if !self.origin.starts_with("http") {
            Trouble::OpenedAsFile
        } else if signs.listening && self.is_allowed_by_default() {
            // Ollama would have let this page read its answer.
            Trouble::NotAModelServer
        } else if signs.listening {
            Trouble::OriginRefused
        } else if signs.permission_denied {
            Trouble::PermissionDenied
        } else if self.is_mixed_content(address) {
            Trouble::MixedContent
        } else {
            Trouble::NotRunning
        }
    }

    fn is_allowed_by_default(&self) -> bool {
        self.origin.parse().is_ok_and(|origin: Address| matches!(origin.host(), "localhost" | "127.0.0.1"))
    }

    /// Chrome and Firefox make an exception for this machine, and Chrome for the local network. Safari makes none.
    fn is_mixed_content(&self, address: &Address) -> bool {
        let is_chrome = self.user_agent.contains("Chrome/");
        let is_safari = self.user_agent.contains("Safari/") && !is_chrome;
        let is_excepted = (address.is_local() && !is_safari) || (address.is_nearby() && is_chrome);
        self.origin.starts_with("https:") && !address.is_secure() && !is_excepted
    }
}

impl Trouble {
    /// Whether the server itself is out of reach, so that no choice of model would help.
    pub fn is_with_server(self) -> bool {
        !matches!(self, Self::NoModel | Self::ModelMissing | Self::CannotChat | Self::IgnoresSchema | Self::CloudModel)
    }

    pub fn headline(self) -> &'static str {
        match self {
            Self::NotRunning => "No model server is running.",
            Self::Starting => "The model server is still starting.",
            Self::OriginRefused => "Your model server is running, but does not allow this page yet.",
            Self::OpenedAsFile => "This page was opened as a file, so it cannot reach a model.",
            Self::PermissionDenied | Self::MixedContent => "Your browser is blocking the way to the model server.",
            Self::NotAModelServer => "Something answers at that address, but not as a model server.",
            Self::NeedsKey => "The model server asks for a key.",
            Self::NoModel => "The model server is running, but has no local chat model yet.",
            Self::ModelMissing => "The model that you chose is no longer installed.",
            Self::CannotChat => "The model that you chose cannot chat.",
            Self::IgnoresSchema => "This model ignores the format that it is asked to reply in.",
            Self::CloudModel => "The model that you chose runs in the cloud, so it needs your yes.",
        }
    }

    pub fn steps(self, visitor: &Visitor, address: &Address) -> Vec<Step> {
        let choose = || say("Choose another model in the model settings.");
        match self {
            Self::NotRunning => start_steps(visitor.system(), address),
            Self::Starting => vec![say("This page connects by itself when the server is ready.")],
            Self::OriginRefused => {
                let other_server = (!address.is_ollamas_usual()).then(lm_studio);
                origin_steps(visitor.system(), &visitor.origin).into_iter().chain(other_server).collect()
            }
            Self::OpenedAsFile => vec![
                serve_locally(),
                run("Or serve this folder with any static server, and open the address that it prints:", STATIC_SERVER),
            ],
            Self::PermissionDenied => vec![
                say("Open this site's settings, from the icon to the left of the address bar."),
                say("Allow access to the local network, or to apps on this device."),
            ],
            Self::MixedContent if address.is_local() => vec![
                say("Safari lets no secure page call a server on your computer. Open this page in Chrome or Firefox."),
                serve_locally(),
            ],
            Self::MixedContent if address.is_nearby() => vec![
                say("This browser lets no secure page call a server on your network. Open this page in Chrome."),
                serve_locally(),
            ],
            // A name may be one on the local network too.
            Self::MixedContent => vec![
                say(format!("A secure page may not call {address}, whether or not it is running.")),
                say("If it is on your own network, give its IP address or its .local name, and use Chrome."),
                say("If it is on the internet, use its https address."),
                serve_locally(),
            ],
            Self::NotAModelServer => vec![
                say(format!("Check the address, {address}. Ollama uses port 11434, llama.cpp 8080, LM Studio 1234.")),
                lm_studio(),
            ],
            Self::NeedsKey => vec![say("This page sends no key. Start the server without one, or choose another.")],
            Self::NoModel => vec![run(
                "Download one in the model settings, or in a terminal:",
                format!("ollama pull {}", RECOMMENDED[0].name),
            )],
            Self::ModelMissing | Self::CannotChat => vec![choose()],
            Self::IgnoresSchema => {
                vec![choose(), say("Or update the server: newer ones hold more models to a format.")]
            }
            Self::CloudModel => vec![say("Select it again in the model settings to agree, or choose a local model.")],
        }
    }
}

const STATIC_SERVER: &str = "python3 -m http.server --bind 127.0.0.1";

fn start_steps(system: System, address: &Address) -> Vec<Step> {
    let waiting = say(format!("This page looks for it at {address}, and connects by itself."));
    if !address.is_local() {
        let start = format!("Check that {} is switched on, and that its model server is running.", address.host());
        return vec![say(start), say("Ollama answers other computers only if OLLAMA_HOST is set there."), waiting];
    }
    if !address.is_ollamas_usual() {
        let start = "Start Ollama or the other server that you chose, or correct its address in the model settings.";
        return vec![say(start), waiting];
    }
    let start = match system {
        System::MacOs => say("Open Ollama from your Applications folder."),
        System::Windows => say("Open Ollama from the Start menu."),
        System::Linux => run("Start it in a terminal:", "ollama serve"),
    };
    vec![
        say("Get Ollama from ollama.com/download, if you do not have it. It runs models on your own computer."),
        start,
        waiting,
    ]
}

/// Names this one origin. With `*`, any site that the person visits could run, download or delete their models.
fn origin_steps(system: System, origin: &str) -> Vec<Step> {
    let mut steps = match system {
        System::MacOs => vec![
            run("In Terminal, run:", format!("launchctl setenv OLLAMA_ORIGINS \"{origin}\"")),
            say("Quit Ollama from the menu bar, and open it again."),
        ],
        System::Windows => vec![
            run("In PowerShell, run:", format!("setx OLLAMA_ORIGINS \"{origin}\"")),
            say("Quit Ollama from the taskbar, and open it again from the Start menu."),
        ],
        System::Linux => vec![
            run("Open the settings of Ollama's service:", "sudo systemctl edit ollama.service"),
            run("Add these lines, and save:", format!("[Service]\nEnvironment=\"OLLAMA_ORIGINS={origin}\"")),
            run("Restart it:", "sudo systemctl daemon-reload && sudo systemctl restart ollama"),
            run("If you start Ollama by hand, use this instead:", format!("OLLAMA_ORIGINS=\"{origin}\" ollama serve")),
        ],
    };
    steps.push(say("If OLLAMA_ORIGINS already lists other sites, keep them, and add this one after a comma."));
    steps
}

fn serve_locally() -> Step {
    run("To serve the page from your own computer, run this in its source folder:", "./dev run")
}

fn lm_studio() -> Step {
    run("If it is LM Studio, let it answer pages:", "lms server start --cors")
}

fn say(text: impl Into<String>) -> Step {
    Step { text: text.into(), exact: None }
}

fn run(text: &str, exact: impl Into<String>) -> Step {
    Step { text: text.to_owned(), exact: Some(exact.into()) }
}
