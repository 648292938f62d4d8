use confidence_core::model::{
    Address, Kind, ModelError,
    catalog::{Catalog, parse_show, parse_version, size_in_words},
    pull::PullReader,
};
use serde_json::{Value, json};

fn catalog(models: Value) -> Catalog {
    crate::wire::catalog(json!({ "models": models }))
}

fn picked(models: Value) -> Option<String> {
    catalog(models).pick(None).map(|model| model.label().to_owned())
}

fn model(name: &str, gigabytes: f64, parameters: &str) -> Value {
    json!({ "name": name, "size": (gigabytes * 1e9) as u64, "details": { "parameter_size": parameters } })
}

#[test]
fn llama_cpp_is_told_from_ollama_though_it_lists_models_both_ways() {
    let listed = Catalog::parse(&Address::default(), 200, include_bytes!("captured/llama-models.txt")).unwrap();
    assert_eq!(
        (listed.kind, listed.models[0].label(), listed.models[0].bytes),
        (Kind::OpenAi, "smol135.gguf", 143_025_408)
    );
    assert_eq!(catalog(json!([])).kind, Kind::Ollama);
}

#[test]
fn another_kind_of_server_is_not_taken_for_one() {
    let route_missing = r#"{"message":"Route GET:/v1/models not found"}"#;
    for (status, body) in
        [(200, "<!doctype html>"), (200, "{}"), (200, "[]"), (404, route_missing), (500, ""), (302, "")]
    {
        assert_eq!(Catalog::parse(&Address::default(), status, body.as_bytes()), Err(ModelError::NotAModelServer));
    }
}

#[test]
fn the_ablest_model_that_fits_in_memory_is_picked() {
    let mut listed = catalog(json!([
        model("tiny", 0.1, "134.52M"),
        model("granite3.3:2b", 1.5, "2.5B"),
        model("unquantised", 6.0, "3B"),
        model("middling", 5.2, "8.2B"),
        model("huge", 19.0, "30.5B"),
    ]));
    let pick =
        |listed: &Catalog, gigabytes: Option<u64>| listed.pick(gigabytes.map(|it| it << 30)).unwrap().name.clone();
    let picks = [Some(8), Some(16), Some(64), None, Some(0)].map(|memory| pick(&listed, memory));
    assert_eq!(picks, ["granite3.3:2b", "middling", "huge", "middling", "tiny"]);
    listed.address = "192.168.1.20".parse().unwrap();
    assert_eq!(pick(&listed, Some(8)), "middling", "this machine's memory says nothing of another's");
}

#[test]
fn a_measured_model_is_preferred_only_to_one_of_about_its_size() {
    let with = |other| picked(json!([other, model("granite3.3:8b", 4.9, "8.2B")])).unwrap();
    assert_eq!([with(model("other", 5.8, "9.2B")), with(model("other", 8.1, "12.2B"))], ["granite3.3:8b", "other"]);
}

#[test]
fn a_cloud_or_embedding_model_is_never_picked() {
    let models = json!([
        { "name": "granite3.3:2b", "remote_host": "https://models.example" },
        { "name": "large:120b-cloud" },
        { "name": "Large:Cloud" },
        { "name": "all-minilm", "details": { "family": "bert" } },
        { "name": "qwen3-embedding" },
        { "name": "pictures", "capabilities": ["image"] },
    ]);
    assert_eq!(picked(models), None);
    assert_eq!(picked(json!([{ "name": "cloud-reader", "remote_host": "" }])).unwrap(), "cloud-reader");
}

#[test]
fn each_model_is_listed_once() {
    let models = json!([{ "name": "llamacpp:3f9a" }, { "name": "smol:latest" }, { "name": "smol:latest" }]);
    assert_eq!(catalog(models).models.iter().map(|model| model.label()).collect::<Vec<_>>(), ["smol"]);
}

#[test]
fn a_name_is_found_as_ollama_finds_it() {
    let catalog = catalog(json!([{ "name": "smol:latest" }, { "name": "granite3.3:2b" }]));
    assert!(["smol", "Smol:latest", " granite3.3:2B "].iter().all(|name| catalog.find(name).is_some()));
    assert_eq!(catalog.find("granite3.3"), None);
}

#[test]
fn a_copy_is_marked_and_can_still_be_asked_for_by_name() {
    let listed = catalog(
        json!([{ "name": "a", "digest": "1" }, { "name": "b", "digest": "1" }, { "name": "c" }, { "name": "d" }]),
    );
    assert_eq!(listed.models.iter().map(|model| model.is_copy).collect::<Vec<_>>(), [false, true, false, false]);
    assert_eq!(listed.find("b").unwrap().name, "b");
}

#[test]
fn details_are_read_where_the_server_gives_them() {
    assert_eq!(parse_show(br#"{"capabilities":["completion","tools"]}"#), Some(true));
    assert_eq!(parse_show(br#"{"capabilities":["embedding"]}"#), Some(false));
    assert_eq!(parse_show(b"{}"), None);
    assert_eq!(parse_version(br#"{"version":"0.24.0"}"#).unwrap(), "0.24.0");
    assert_eq!([145_008_063, 1_545_303_095, 1_960_000_000].map(size_in_words), ["145 MB", "1.5 GB", "2.0 GB"]);
}

#[test]
fn a_download_adds_up_its_layers_and_must_end_in_success() {
    let begun = || {
        let mut reader = PullReader::new(200);
        let lines = [
            json!({ "status": "pulling manifest" }),
            json!({ "status": "pulling a", "digest": "a", "total": 1000 }),
            json!({ "status": "pulling a", "digest": "a", "total": 1000, "completed": 1000 }),
            json!({ "status": "pulling b", "digest": "b", "total": 50, "completed": 20 }),
        ];
        lines.iter().for_each(|line| reader.push(format!("{line}\n").as_bytes()).unwrap());
        reader
    };
    assert_eq!(begun().progress(), (1020, 1050));
    assert_eq!(begun().finish(), Err(ModelError::Cut));
    assert_eq!(begun().push(b"{\"error\":\"no space\"}\n"), Err(ModelError::Server("no space".into())));
    let mut whole = begun();
    whole.push(br#"{"status":"success"}"#).unwrap();
    assert_eq!(whole.finish(), Ok(()));
}
