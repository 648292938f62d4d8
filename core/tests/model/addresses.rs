use confidence_core::model::{Address, BadAddress};

fn address(typed: &str) -> Address {
    typed.parse().unwrap_or_else(|error| panic!("{typed}: {error}"))
}

#[test]
fn an_address_is_tidied_however_it_was_typed() {
    for (typed, tidy) in [
        ("", "http://127.0.0.1:11434"),
        ("localhost", "http://localhost:11434"),
        (" localhost:11434/ \n", "http://localhost:11434"),
        ("HTTP://LocalHost:11434/api/", "http://localhost:11434"),
        ("\"http://localhost:11434/api/chat\"", "http://localhost:11434"),
        ("http://localhost:8080/v1", "http://localhost:8080"),
        ("127.0.0.1:1234/v1/chat/completions", "http://127.0.0.1:1234"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        ("8080", "http://127.0.0.1:8080"),
        (":8080", "http://127.0.0.1:8080"),
        ("[::1]:8080", "http://[::1]:8080"),
        ("https://models.example/ollama/api/tags?x=1#y", "https://models.example/ollama"),
        ("https://models.example/myapi", "https://models.example/myapi"),
    ] {
        assert_eq!(address(typed).to_string(), tidy);
        assert_eq!(address(tidy), address(typed));
    }
}

#[test]
fn what_is_no_address_is_refused() {
    for typed in ["my server", "ftp://localhost", "http://", "localhost:99999", "localhost:port", "http:/localhost"] {
        assert_eq!(typed.parse::<Address>(), Err(BadAddress::Malformed), "{typed}");
    }
    assert_eq!("http://localhost:1@models.example".parse::<Address>(), Err(BadAddress::Credentials));
}

#[test]
fn only_loopback_is_local() {
    for typed in ["localhost", "127.0.0.1", "127.8.0.1:80", "[::1]", "0.0.0.0"] {
        assert!(address(typed).is_local(), "{typed}");
    }
    for typed in ["192.168.1.20", "study.local", "localhost.example", "127.0.0.1.example", "models.example/localhost"] {
        assert!(!address(typed).is_local(), "{typed}");
    }
}
