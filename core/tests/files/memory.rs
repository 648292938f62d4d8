//! Opening a file takes memory in proportion to the file, wherever its bulk lies.

use std::{env, process::Command};

use confidence_core::format;

const CAPPED: &str = "CONFIDENCE_TEST_IS_CAPPED";

/// Files with `BULK` in one place, and whether each opens.
const FILES: [(&str, bool); 6] = [
    (r#"{"situationGraph": {"nodes": [{"id": "a", "kind": "goal", "label": "a", "extra": BULK}]}}"#, true),
    (r#"{"format": BULK, "situationGraph": {"nodes": []}}"#, true),
    (r#"{"format": "confidence-engine-investigation", "formatVersion": BULK}"#, false),
    (r#"{"situationGraph": {"nodes": [{"id": "a", "kind": "goal", "label": "a", "value": BULK}]}}"#, false),
    (r#"REPORT{"mutationIntent": BULK}}}}}]}"#, false),
    (r#"REPORT{"selectedQuestion": {"text": "a", "extra": BULK}}}}}}]}"#, true),
];
const REPORT: &str = r#"{"format": "confidence-engine-investigation", "formatVersion": 1, "log": [{"at": 0, "step": 1,
    "event": {"changed": {"cause": "imported", "changes": [], "report": {"proposal": "#;

/// The test runs itself again with 24 MB of memory. As a tree, its 1 MB of lists would take over 40 MB.
#[test]
fn nested_bulk_is_never_copied_into_a_tree() {
    if env::var_os(CAPPED).is_none() {
        let capped = Command::new("sh")
            .args(["-c", r#"ulimit -d 24000 && exec "$0" --exact memory::nested_bulk_is_never_copied_into_a_tree"#])
            .arg(env::current_exe().unwrap())
            .env(CAPPED, "1")
            .output()
            .unwrap();
        return assert!(String::from_utf8_lossy(&capped.stdout).contains("1 passed"), "{capped:?}");
    }
    let bulk = format!("[{}0]", "[0],".repeat(250_000));
    for (file, opens) in FILES {
        assert_eq!(format::import(&file.replace("REPORT", REPORT).replace("BULK", &bulk)).is_ok(), opens, "{file}");
    }
}
