use confidence_core::model::{
    Address,
    help::{Signs, Trouble, Visitor},
};

const SITE: &str = "https://app.example";
const CHROME_ON_WINDOWS: &str = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/142.0.0.0 Safari/537.36";
const SAFARI: &str = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.4 Safari/605.1.15";
const FIREFOX_ON_LINUX: &str = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

fn visitor(origin: &str, user_agent: &str) -> Visitor {
    Visitor { origin: origin.into(), user_agent: user_agent.into() }
}

#[test]
fn each_cause_is_told_from_the_others() {
    let silent = Signs::default();
    let listening = Signs { listening: true, ..silent };
    let denied = Signs { permission_denied: true, ..silent };
    for (origin, agent, address, signs, cause) in [
        (SITE, CHROME_ON_WINDOWS, "localhost", silent, Trouble::NotRunning),
        (SITE, FIREFOX_ON_LINUX, "localhost", silent, Trouble::NotRunning),
        ("http://localhost:7341", SAFARI, "localhost", silent, Trouble::NotRunning),
        (SITE, CHROME_ON_WINDOWS, "localhost", listening, Trouble::OriginRefused),
        ("http://localhost:7341", CHROME_ON_WINDOWS, "localhost", listening, Trouble::NotAModelServer),
        ("null", CHROME_ON_WINDOWS, "localhost", listening, Trouble::OpenedAsFile),
        (SITE, CHROME_ON_WINDOWS, "localhost", denied, Trouble::PermissionDenied),
        (SITE, SAFARI, "localhost", silent, Trouble::MixedContent),
        (SITE, CHROME_ON_WINDOWS, "192.168.1.20", silent, Trouble::NotRunning),
        (SITE, CHROME_ON_WINDOWS, "100.101.1.2", silent, Trouble::NotRunning),
        (SITE, CHROME_ON_WINDOWS, "[fd00::20]", silent, Trouble::NotRunning),
        (SITE, CHROME_ON_WINDOWS, "desk.local", denied, Trouble::PermissionDenied),
        (SITE, CHROME_ON_WINDOWS, "models.example", silent, Trouble::MixedContent),
        (SITE, FIREFOX_ON_LINUX, "models.example", silent, Trouble::MixedContent),
        (SITE, FIREFOX_ON_LINUX, "https://models.example", silent, Trouble::NotRunning),
    ] {
        assert_eq!(
            visitor(origin, agent).diagnose(&address.parse().unwrap(), signs),
            cause,
            "{origin} {agent} {address}"
        );
    }
}

#[test]
fn the_fix_for_a_refused_origin_names_that_origin_alone_in_the_words_of_the_system() {
    for (agent, exact) in [
        (SAFARI, r#"launchctl setenv OLLAMA_ORIGINS "https://app.example""#),
        (CHROME_ON_WINDOWS, r#"setx OLLAMA_ORIGINS "https://app.example""#),
        (FIREFOX_ON_LINUX, "[Service]\nEnvironment=\"OLLAMA_ORIGINS=https://app.example\""),
    ] {
        let steps = Trouble::OriginRefused.steps(&visitor(SITE, agent), &Address::default());
        assert!(steps.iter().any(|step| step.exact.as_deref() == Some(exact)), "{steps:?}");
        assert!(!format!("{steps:?}").contains('*'));
    }
}

#[test]
fn a_file_is_never_told_to_allow_its_origin() {
    let steps = Trouble::OpenedAsFile.steps(&visitor("null", SAFARI), &Address::default());
    assert!(!steps.is_empty() && !format!("{steps:?}").contains("OLLAMA_ORIGINS"));
}

#[test]
fn a_silent_server_on_the_local_network_is_never_told_to_get_an_https_address() {
    for agent in [CHROME_ON_WINDOWS, FIREFOX_ON_LINUX, SAFARI] {
        for (origin, address) in [(SITE, "192.168.1.20"), (SITE, "desk.local"), ("http://localhost:7341", "desk")] {
            let (visitor, address) = (visitor(origin, agent), address.parse().unwrap());
            let steps = visitor.diagnose(&address, Signs::default()).steps(&visitor, &address);
            assert!(!steps.is_empty() && !format!("{steps:?}").contains("https"), "{steps:?}");
        }
    }
}
