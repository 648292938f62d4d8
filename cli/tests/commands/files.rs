//! What is read and what is written.

use std::fs;

use crate::folder::{Folder, LAUNCH, repository};

#[test]
fn the_published_schema_is_current() {
    let published = fs::read_to_string(repository("docs/investigation.schema.json")).unwrap();
    let is_current = Folder::new().text(&["schema"]) == published;
    assert!(is_current, "run: cargo run -p confidence-cli schema > docs/investigation.schema.json");
}

#[test]
fn no_input_is_written_over_by_any_of_its_names() {
    let folder = Folder::new();
    fs::hard_link(folder.path(LAUNCH), folder.path("link.json")).unwrap();
    for output in [LAUNCH, "./product-launch.json", "link.json", "no.json"] {
        folder.fails(2, &["apply", LAUNCH, "--text", "No.", "--proposal", "no.json", "-o", output], "already uses");
    }
    folder.fails(2, &["export", LAUNCH, "--as", "md", "-o", LAUNCH], "already uses");
    folder.fails(2, &["start", "--text", "Help.", "--record", "same.json", "-o", "same.json"], "already uses");
    folder.fails(2, &["start", "--text", "Help.", "-o", "absent/out.json"], "cannot be written");
    folder.fails(2, &["start", "--text", "Help.", "-o", "."], "folder");
    folder.assert_no_call();
}

#[test]
fn files_saved_on_windows_read_the_same_and_bad_bytes_are_refused() {
    let folder = Folder::new();
    let text = folder.read(LAUNCH).replace("Wait twelve", "Attendre à peu près").replace('\n', "\r\n");
    folder.write("plain.json", &text);
    let marked = format!("\u{feff}{text}");
    let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        folder.write("other.json", bytes);
        assert_eq!(folder.json(&["show", "other.json"]), folder.json(&["show", "plain.json"]));
    }
    folder.write("latin.json", text.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    folder.fails(2, &["show", "latin.json"], "not UTF-8 text: line 19");
}

#[test]
fn the_backup_keeps_what_the_exports_leave_out() {
    let folder = Folder::new();
    folder.no_deal("They will not sign, their buyer was rude.");
    let state = folder.json(&["act", "no-deal.json", "--action", r#"{"retractAnswer": "c1"}"#, "-o", "backup.json"]);
    assert!(folder.read("backup.json").contains("rude"));
    for format in ["json", "md", "html", "svg", "dot", "csv"] {
        let document = folder.text(&["export", "backup.json", "--as", format]);
        assert!(!document.contains("rude") && (format == "csv" || document.contains("twelve")), "{document}");
        folder.text(&["export", "backup.json", "--as", format, "-o", &format!("shared.{format}")]);
        assert_eq!(folder.read(&format!("shared.{format}")), document);
    }
    assert_eq!(folder.json(&["show", "shared.json"])["situationGraph"], state["situationGraph"]);
}

#[test]
fn an_export_has_old_wordings_only_when_asked() {
    let folder = Folder::new();
    let edit = r#"{"edit": {"node": "n_enterprise_customer_signing", "text": "Will they sign?"}}"#;
    folder.json(&["act", LAUNCH, "--action", edit, "-o", "edited.json"]);
    assert!(!folder.text(&["export", "edited.json", "--as", "json"]).contains("enterprise"));
    assert!(folder.text(&["export", "edited.json", "--as", "json", "--old-wordings"]).contains("the enterprise"));
}
