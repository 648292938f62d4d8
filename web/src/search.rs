//! What a search box matches.

/// Words that must all be found, in any order and case, and with either kind of apostrophe.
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

fn plain(text: &str) -> String {
    text.to_lowercase().replace('’', "'")
}
