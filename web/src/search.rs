//! What a search box matches.

use js_sys::{JsString, RegExp};

thread_local! {
    /// Accents, once they are parted from their letters. The vowel signs of other scripts are not among them.
    static ACCENTS: RegExp = RegExp::new(r"(?=\p{Mn})\p{Diacritic}", "gu");
}

/// Words that must all be found, in any order and case, with or without accents, and with either kind of apostrophe.
pub struct Query(String);

impl Query {
    pub fn new(typed: &str) -> Self {
        Self(plain(typed))
    }

    pub fn matches(&self, text: &str) -> bool {
        let text = plain(text);
        self.0.split_whitespace().all(|word| text.contains(word))
    }
}

/// The browser has Unicode's tables, so the page need not carry them.
fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let bare = ACCENTS.with(|accents| JsString::from(text).normalize("NFKD").replace_by_pattern(accents, ""));
    String::from(bare).to_lowercase().replace('’', "'")
}
