//! Lets a long prompt give way to the person.
//!
//! Ollama notices that a request was dropped only once it has read the whole prompt, and the next request waits for
//! that. It also keeps what it has read. So a prompt that nobody is waiting for can be sent a little longer each time.

use super::{Expect, Message, Request};

/// About the length of the prompt that a person's own answer needs.
const STEP_BYTES: usize = 250;

impl Request {
    /// Ever longer beginnings of this request, past what it shares with the `previous` one. Their replies mean nothing.
    pub fn run_up(&self, previous: &[Message]) -> Vec<Self> {
        let bytes = |messages: &[Message]| messages.iter().flat_map(|it| it.content.bytes()).collect::<Vec<_>>();
        let (whole, held) = (bytes(&self.messages), bytes(previous));
        let shared = whole.iter().zip(&held).take_while(|(a, b)| a == b).count();
        (shared..whole.len()).step_by(STEP_BYTES).skip(1).map(|length| self.beginning(length)).collect()
    }

    fn beginning(&self, mut bytes_left: usize) -> Self {
        let cut = |Message { role, content }: &Message| {
            let kept = &content[..content.floor_char_boundary(bytes_left)];
            bytes_left = bytes_left.saturating_sub(content.len());
            (!kept.is_empty()).then(|| Message { role: *role, content: kept.to_owned() })
        };
        Self { messages: self.messages.iter().map_while(cut).collect(), expect: Expect::Token }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Speaker;

    #[test]
    fn only_what_the_server_lacks_is_sent_in_steps_and_no_letter_is_split() {
        let message = |content: String| Message { role: Speaker::User, content };
        let request =
            Request { messages: vec![message("a".repeat(301)), message("é".repeat(300))], expect: Expect::Token };
        let lengths = |previous: &[Message]| {
            let steps = request.run_up(previous).into_iter();
            steps.map(|step| step.messages.iter().map(|it| it.content.len()).collect()).collect::<Vec<Vec<_>>>()
        };
        assert_eq!(lengths(&[]), [vec![250], vec![301, 198], vec![301, 448]]);
        assert_eq!(lengths(&request.messages[..1]), [vec![301, 250], vec![301, 500]]);
        assert!(lengths(&request.messages).is_empty());
    }
}
