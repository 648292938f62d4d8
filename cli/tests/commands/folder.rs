//! A scratch folder with the fixtures in it, and a model server of the test's own that hangs up on every call.

use std::{
    fs,
    io::{self, Write},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const LAUNCH: &str = "product-launch.json";
pub const CUSTOMER: &str = "n_enterprise_customer_signing";
pub const DECISION: &str = "n_product_launch_decision";
const FIXTURES: [&str; 3] = [LAUNCH, "late-orders.json", "late-orders.checkpoints.json"];

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub struct Folder {
    root: TempDir,
    pub url: String,
    connections: Arc<AtomicUsize>,
    has_reader: bool,
}

impl Folder {
    /// It also holds `no.json`, a proposal that settles the customer's question as a no and tries to close the decision.
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let folder = Self { root: TempDir::new().unwrap(), url, connections: Arc::default(), has_reader: false };
        let connections = folder.connections.clone();
        thread::spawn(move || listener.incoming().for_each(|_open| _ = connections.fetch_add(1, Ordering::SeqCst)));
        for name in FIXTURES {
            fs::copy(repository("fixtures").join(name), folder.path(name)).unwrap();
        }
        let update = |id| json!({"nodeId": id, "previousStatus": "unknown", "newStatus": "resolved"});
        let proposal = json!({
            "answerMeaning": {"supportCategory": "negative", "resolutionGuidance": "may_resolve"},
            "mutationIntent": "resolve_existing",
            "updatedNodes": [update(CUSTOMER), update(DECISION)],
        });
        folder.write("no.json", proposal.to_string());
        folder
    }

    /// One whose commands have the reader, if that can be had. The others have none.
    pub fn with_reader() -> Option<Self> {
        static IS_THERE: LazyLock<bool> = LazyLock::new(|| {
            let fetched = confidence_reader::install::file(&mut |_| ());
            // Written past the test runner, which would hide it.
            fetched
                .inspect_err(|why| _ = writeln!(io::stderr(), "SKIPPED, the tests of the real reader: {why}"))
                .is_ok()
        });
        IS_THERE.then(|| Self { has_reader: true, ..Self::new() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the binary, and checks that it left the fixtures as they were.
    pub fn run(&self, args: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_confidence"));
        command.current_dir(&self.root).args(args).env("OLLAMA_BASE_URL", &self.url).env_remove("OLLAMA_MODEL");
        if !self.has_reader {
            command.env("CONFIDENCE_CACHE", self.path("cache")).env("CONFIDENCE_READER_BASE", self.path("base"));
        }
        let output = command.output().unwrap();
        for name in FIXTURES {
            assert_eq!(self.read(name), fs::read_to_string(repository("fixtures").join(name)).unwrap());
        }
        output
    }

    pub fn text(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[args, &["--json"]].concat())).unwrap()
    }

    /// Checks the exit code, that the message says `expected`, and that no result was printed.
    pub fn fails(&self, code: i32, args: &[&str], expected: &str) {
        let output = self.run(args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{args:?}: {message}");
        assert!(message.contains(expected) && output.stdout.is_empty(), "{args:?}: {message}");
    }

    pub fn assert_no_call(&self) {
        assert_eq!(self.connections.load(Ordering::SeqCst), 0);
    }

    /// Applies `no.json` to the launch fixture, and saves the result as `no-deal.json`.
    pub fn no_deal(&self, answer: &str) -> Value {
        self.json(&["apply", LAUNCH, "--text", answer, "--proposal", "no.json", "-o", "no-deal.json"])
    }
}

pub fn node<'a>(state: &'a Value, id: &str) -> &'a Value {
    state["situationGraph"]["nodes"].as_array().unwrap().iter().find(|node| node["id"] == id).unwrap()
}
