//! The one way to have the adviser write something.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    log::Judged,
    model::{Message, ModelError, Request, prompt},
    source::words::{seems_english, shorten},
    task::{Channel, Need, Supply},
};

/// Further tokens for the one more try that a reply gets when it runs out of them.
const ROOM_FOR_SPACE: u32 = 400;

impl Channel {
    /// Has the adviser think of something, in the language of `sample`. After English examples, it must be told which that is.
    pub(crate) async fn write_like<T: DeserializeOwned>(
        &self,
        sample: &str,
        mut messages: Vec<Message>,
        schema: Value,
        max_tokens: u32,
    ) -> Result<T, ModelError> {
        if let Some(request) = messages.last_mut().filter(|_| !seems_english(sample)) {
            request.content += &prompt::fill("\nWrite in {0} only.", &[&self.language(sample).await?]);
        }
        self.answer(Request { messages, schema, max_tokens, may_think: true }).await
    }

    /// The name of the language that some text is in.
    async fn language(&self, text: &str) -> Result<String, ModelError> {
        let sample = prompt::brief(text);
        if let Some(known) = self.shared().languages.get(&sample) {
            return Ok(known.clone());
        }
        let question = prompt::fill("Message: \"{0}\"\nWhich language is that written in?", &[&sample]);
        let schema = prompt::object(&[("language", prompt::text(20))]);
        let named: Value = self.write(prompt::shown("Reply in JSON.", &[], question), schema, 30).await?;
        let name = named["language"].as_str().unwrap_or("English").to_owned();
        self.shared().languages.insert(sample, name.clone());
        Ok(name)
    }

    /// Has the adviser write something of a fixed shape.
    pub(crate) async fn write<T: DeserializeOwned>(
        &self,
        messages: Vec<Message>,
        schema: Value,
        max_tokens: u32,
    ) -> Result<T, ModelError> {
        self.answer(Request { messages, schema, max_tokens, may_think: false }).await
    }

    async fn answer<T: DeserializeOwned>(&self, request: Request) -> Result<T, ModelError> {
        let text = match self.call(request.clone()).await {
            // A schema allows some space between its parts, and a weak model spends tokens on it. Retry would do the same.
            Err(ModelError::Length) => {
                self.call(Request { max_tokens: request.max_tokens + ROOM_FOR_SPACE, ..request.clone() }).await?
            }
            reply => reply?,
        };
        let mut written = serde_json::from_str(&text).map_err(|_| ModelError::BadReply)?;
        blank_loops(&mut written);
        mark_cuts(&mut written, &request.schema);
        serde_json::from_value(written).map_err(|_| ModelError::BadReply)
    }

    async fn call(&self, request: Request) -> Result<String, ModelError> {
        // Only a prompt that cannot fit is stopped here. The server refuses the rest, since it is told not to cut.
        if request.messages.iter().map(|message| message.content.len()).sum::<usize>() > 4 * self.scope().context {
            return Err(ModelError::TooLong);
        }
        let question = request.messages.last().map(|message| message.content.clone()).unwrap_or_default();
        let (Supply::Reply(reply), millis) = self.ask(Need::Reply(request)).await else {
            return Err(ModelError::BadReply);
        };
        let (answer, mut shared) = (reply?.text, self.shared());
        shared.calls += 1;
        shared.record.push(Judged { question, answer: answer.clone(), probabilities: Vec::new(), millis });
        Ok(answer)
    }
}

/// Empties each text that says a few words over and over, as a model does until the schema's length stops it. The rest
/// of the reply is still of use.
fn blank_loops(written: &mut Value) {
    const TIMES: usize = 4;
    match written {
        Value::String(text) => {
            let said: Vec<_> = text.split_whitespace().collect();
            if (1..=4).any(|span| said.windows(TIMES * span).any(|run| run[span..] == run[..run.len() - span])) {
                text.clear();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(blank_loops),
        Value::Object(fields) => fields.values_mut().for_each(blank_loops),
        _ => {}
    }
}

/// A server stops a text at the schema's length, even in mid-word. It then ends at its last whole word, with "…".
fn mark_cuts(written: &mut Value, schema: &Value) {
    match written {
        Value::String(text) if schema["maxLength"] == text.chars().count() && !text.ends_with(['.', '?', '!']) => {
            *text = shorten(text, text.chars().count().saturating_sub(1));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| mark_cuts(item, &schema["items"])),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, it)| mark_cuts(it, &schema["properties"][name])),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn words_that_go_round_are_dropped_anywhere_in_a_reply() {
        let texts = [
            "Do you own own own own own",
            "Is it the pump, the pump, the pump, the pump, the",
            "A very, very, very old pump",
        ];
        let mut written = json!({"questions": texts.map(|text| json!({"ask": text}))});
        blank_loops(&mut written);
        assert_eq!(written, json!({"questions": [{"ask": ""}, {"ask": ""}, {"ask": texts[2]}]}));
    }

    #[test]
    fn a_text_that_the_schema_stopped_ends_at_a_whole_word() {
        let schema = prompt::object(&[("causes", prompt::list(prompt::text(15), 3, 3))]);
        let mut written = json!({"causes": ["The pump is blo", "The pump leaks.", "A worn pump"]});
        mark_cuts(&mut written, &schema);
        assert_eq!(written, json!({"causes": ["The pump is…", "The pump leaks.", "A worn pump"]}));
    }
}
