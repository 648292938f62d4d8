//! The one way to the model: a calibrated check, a choice among labels, or a short piece of writing.
//!
//! Another kind of reader, such as an entailment model, could take over some checks in [`Judge::score`] alone.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    Part,
    calibration::{Band, is_faint, rounded},
    checks::{Check, Probe},
    prompt,
    standing::Standing,
    tokens::{likeliest, loops, read_alternatives},
};
use crate::{
    log::Judged,
    model::{CONTEXT_TOKENS, Expect, Message, ModelError, Reply, Request},
    source::{Span, words::seems_english},
    turn::Line,
};

/// The most calls that one part of an answer may take. Past it, checks come out as no without a call, which changes
/// nothing in the graph, and the receipt says that not everything was checked.
const CALL_BUDGET: usize = 60;

/// The log probability given to the labels that a server without them did not pick.
const UNPICKED: f64 = -6.2;

/// Further tokens for the one more try that a reply gets when it runs out of them.
const ROOM_FOR_SPACE: u32 = 400;

/// Two standings this far apart differ by more than noise.
pub(super) const CLEAR_LEAD: f64 = 0.45;

/// Candidates for the next token, with their log probabilities.
type Alternatives = Vec<(String, f64)>;

pub(crate) struct Judge {
    /// The likeliest next tokens after each prompt so far. Nothing is asked twice.
    alternatives: RefCell<HashMap<Vec<Message>, Alternatives>>,
    line: Line,
    calls_left: Cell<usize>,
}

impl Judge {
    pub fn new(line: Line) -> Self {
        line.desk().doing = "Reading";
        Self { alternatives: RefCell::default(), line, calls_left: Cell::new(CALL_BUDGET) }
    }

    pub fn begin_part(&self, progress: Option<(usize, usize)>) {
        self.calls_left.set(CALL_BUDGET);
        self.line.desk().progress = progress;
    }

    /// Tells the person what is going on.
    pub fn doing(&self, words: &'static str) {
        self.line.desk().doing = words;
    }

    /// Asks a check's probes in turn, until the answer is plain.
    pub(super) async fn check(&self, check: &Check, texts: &[&str]) -> Result<Standing, ModelError> {
        let mut standing = Standing::NO_CHANCE;
        let mut total = 0.0;
        let bands = self.bands(check).await?;
        // From a model that needs backing, no answer is plain. Nor is a yes to words unlike the English examples.
        let may_stop = !self.is_faint_at(check).await?;
        let is_familiar = texts.iter().any(|text| seems_english(text));
        for (probe, band) in check.probes.iter().zip(bands) {
            if self.is_spent() {
                return Ok(Standing::NO_CHANCE);
            }
            total = rounded(total + self.score(probe, texts).await?);
            standing = band.standing(total, check.marks);
            let is_plain =
                !standing.is_worth_a_look || (is_familiar && standing.is_yes() && standing.lead >= check.marks.enough);
            if may_stop && is_plain {
                break;
            }
        }
        Ok(standing)
    }

    /// Whether the model tells a check's examples apart so faintly that it is asked the backing probes.
    pub(super) async fn is_faint_at(&self, check: &Check) -> Result<bool, ModelError> {
        Ok(self.bands(check).await?.len() > check.usual())
    }

    /// The probability that a check's first probe gives to one of its labels.
    pub(super) async fn chance(&self, check: &Check, texts: &[&str], label: &str) -> Result<f64, ModelError> {
        let labels = check.probes[0].labels();
        let chances = self.choose(check.probes[0].messages(texts), &labels).await?;
        Ok(labels.iter().zip(chances).find(|(name, _)| **name == label).map_or(0.0, |(_, chance)| chance))
    }

    /// Whether a check is more likely to hold than not, for matters that a mistake does little harm in.
    pub(super) async fn holds(&self, check: &Check, texts: &[&str]) -> Result<bool, ModelError> {
        Ok(!self.check(check, texts).await?.is_no())
    }

    /// The clause of which a check holds most, given how it stands for the `whole` part. The search starts from the
    /// end, and stops at a clause that accounts for the whole. The text being read is the check's first slot.
    pub(super) async fn locate(
        &self,
        check: &Check,
        part: &Part<'_>,
        other: &str,
        whole: Standing,
    ) -> Result<Option<(Span, Standing)>, ModelError> {
        let mut best: Option<(Span, Standing)> = None;
        for clause in part.clauses.iter().rev() {
            let standing = self.check(check, &[part.of(clause), other]).await?;
            if best.as_ref().is_none_or(|(_, best)| standing.lead > best.lead) {
                best = Some((clause.clone(), standing));
            }
            if standing.lead >= whole.lead / 2.0 - CLEAR_LEAD / 3.0 {
                break;
            }
        }
        Ok(best)
    }

    /// Whether a check with one slot holds clearly more of one text than of another.
    pub(super) async fn holds_more(&self, check: &Check, of: &str, than: &str) -> Result<bool, ModelError> {
        let (more, less) = (self.check(check, &[of]).await?, self.check(check, &[than]).await?);
        Ok(more.lead > -CLEAR_LEAD / 2.0 && more.lead - less.lead > CLEAR_LEAD)
    }

    /// Whether the call budget has run out, so that some checks were not made.
    pub fn is_spent(&self) -> bool {
        self.calls_left.get() == 0
    }

    /// The log odds that a probe holds.
    async fn score(&self, probe: &Probe, texts: &[&str]) -> Result<f64, ModelError> {
        let chances = self.choose(probe.messages(texts), &probe.labels()).await?;
        let (yes, no) = chances.split_at(probe.yes.len());
        let odds = yes.iter().sum::<f64>() / no.iter().sum::<f64>();
        Ok(rounded(odds.ln().clamp(-20.0, 20.0)))
    }

    /// The thresholds of a check for this model, fitted on the check's examples the first time that it is needed.
    pub(super) async fn bands(&self, check: &Check) -> Result<Vec<Band>, ModelError> {
        if let Some(bands) = self.line.desk().calibration.bands(check) {
            return Ok(bands.to_vec());
        }
        let (doing, progress, recorded, calls_left) = {
            let desk = self.line.desk();
            (desk.doing, desk.progress, desk.record.len(), self.calls_left.get())
        };
        self.doing("Getting to know this model, which happens only once");
        let mut scored: Vec<_> = check.examples().map(|(holds, _)| (holds, Vec::new())).collect();
        let (usual, backing) = check.probes.split_at(check.usual());
        self.score_examples(check, usual, &mut scored).await?;
        if is_faint(check, &scored) {
            self.score_examples(check, backing, &mut scored).await?;
        }
        self.calls_left.set(calls_left);
        let mut desk = self.line.desk();
        (desk.doing, desk.progress) = (doing, progress);
        let millis: Vec<_> = desk.record.drain(recorded..).map(|call| call.millis).collect();
        Ok(desk.calibration.fit(check, &scored, &millis))
    }

    /// Adds to each example's running totals.
    async fn score_examples(
        &self,
        check: &Check,
        probes: &[Probe],
        scored: &mut [(bool, Vec<f64>)],
    ) -> Result<(), ModelError> {
        let count = scored.len();
        for (place, ((_, texts), (_, totals))) in check.examples().zip(scored).enumerate() {
            self.line.desk().progress = Some((place, count));
            for probe in probes {
                totals.push(totals.last().unwrap_or(&0.0) + self.score(probe, &texts).await?);
            }
        }
        Ok(())
    }

    /// The probability of each label as the model's next word. Labels must begin differently.
    pub async fn choose(&self, messages: Vec<Message>, labels: &[&str]) -> Result<Vec<f64>, ModelError> {
        let known = self.alternatives.borrow().get(&messages).and_then(|it| read_alternatives(it, labels));
        if let Some(chances) = known {
            return Ok(chances);
        }
        let mut alternatives = Vec::new();
        if !self.line.desk().calibration.lacks_logprobs {
            let reply = self.call(messages.clone(), Expect::Token).await?;
            // A reply that ends at once has no log probabilities even on a server that gives them.
            self.line.desk().calibration.lacks_logprobs = reply.alternatives.is_empty() && !reply.text.is_empty();
            alternatives = reply.alternatives;
        }
        if read_alternatives(&alternatives, labels).is_none() {
            alternatives = self.pick(messages.clone(), labels).await?;
        }
        let chances = read_alternatives(&alternatives, labels).ok_or(ModelError::BadReply)?;
        self.alternatives.borrow_mut().insert(messages, alternatives);
        if let Some(call) = self.line.desk().record.last_mut() {
            call.answer = labels[likeliest(&chances)].to_owned();
            call.probabilities =
                labels.iter().zip(&chances).map(|(label, it)| (label.to_string(), (it * 1e4).round() / 1e4)).collect();
        }
        Ok(chances)
    }

    /// Makes the model pick a label, and gives that in the form of log probabilities.
    async fn pick(&self, messages: Vec<Message>, labels: &[&str]) -> Result<Alternatives, ModelError> {
        let schema = prompt::object(&[("answer", json!({"type": "string", "enum": labels}))]);
        let picked: Value = self.write(messages, schema, 30).await?;
        let picked = labels.iter().find(|label| picked["answer"] == **label).ok_or(ModelError::IgnoresSchema)?;
        Ok(labels.iter().map(|label| (label.to_string(), if label == picked { 0.0 } else { UNPICKED })).collect())
    }

    /// Has the model write in the language of `sample`. After English examples, it does so only if told which that is.
    pub async fn write_like<T: DeserializeOwned>(
        &self,
        sample: &str,
        mut messages: Vec<Message>,
        schema: Value,
        max_tokens: u32,
    ) -> Result<T, ModelError> {
        if let Some(request) = messages.last_mut().filter(|_| !seems_english(sample)) {
            request.content += &prompt::fill("\nWrite in {0} only.", &[&self.language(sample).await?]);
        }
        self.write(messages, schema, max_tokens).await
    }

    /// The name of the language that some text is in.
    async fn language(&self, text: &str) -> Result<String, ModelError> {
        let sample = prompt::brief(text);
        if let Some(known) = self.line.desk().languages.get(&sample) {
            return Ok(known.clone());
        }
        let question = prompt::fill("Message: \"{0}\"\nWhich language is that written in?", &[&sample]);
        let schema = prompt::object(&[("language", prompt::text(20))]);
        let named: Value = self.write(prompt::closed(question), schema, 30).await?;
        let name = named["language"].as_str().unwrap_or("English").to_owned();
        self.line.desk().languages.insert(sample, name.clone());
        Ok(name)
    }

    /// Has the model write something of a fixed shape.
    pub async fn write<T: DeserializeOwned>(
        &self,
        messages: Vec<Message>,
        schema: Value,
        max_tokens: u32,
    ) -> Result<T, ModelError> {
        let expect = |max_tokens| Expect::Json { schema: schema.clone(), max_tokens };
        let reply = match self.call(messages.clone(), expect(max_tokens)).await {
            // A schema allows some space between its parts, and a weak model spends tokens on it. Retry would do the same.
            Err(ModelError::Length) => self.call(messages, expect(max_tokens + ROOM_FOR_SPACE)).await?,
            reply => reply?,
        };
        let written = serde_json::from_str(&reply.text).ok().filter(|written| !loops(written));
        written.and_then(|written| serde_json::from_value(written).ok()).ok_or(ModelError::BadReply)
    }

    pub async fn call(&self, messages: Vec<Message>, expect: Expect) -> Result<Reply, ModelError> {
        // Only a prompt that cannot fit is stopped here. The server refuses the rest, since it is told not to cut.
        if messages.iter().map(|message| message.content.len()).sum::<usize>() > 4 * CONTEXT_TOKENS {
            return Err(ModelError::TooLong);
        }
        let question = messages.last().map(|message| message.content.clone()).unwrap_or_default();
        self.calls_left.set(self.calls_left.get().saturating_sub(1));
        let (reply, millis) = self.line.call(Request { messages, expect }).await;
        let reply = reply?;
        self.line.desk().record.push(Judged {
            question,
            answer: reply.text.clone(),
            probabilities: Vec::new(),
            millis,
        });
        Ok(reply)
    }
}
