//! What can be told from a reply's tokens alone: which label they favour, and whether they go round in a loop.

use serde_json::Value;

/// Unless the labels hold this much of a token's probability, the model was about to say something else.
const LEAST_SHARE: f64 = 0.1;

/// Whether some text in a reply says a few words over and over, as a model does until the schema's length stops it.
pub(super) fn loops(written: &Value) -> bool {
    const TIMES: usize = 4;
    match written {
        Value::String(text) => {
            let said: Vec<_> = text.split_whitespace().collect();
            (1..=4).any(|span| said.windows(TIMES * span).any(|run| run[span..] == run[..run.len() - span]))
        }
        Value::Array(items) => items.iter().any(loops),
        Value::Object(fields) => fields.values().any(loops),
        _ => false,
    }
}

/// The place of the greatest chance; of equals, the first.
pub(super) fn likeliest(chances: &[f64]) -> usize {
    (0..chances.len()).rev().max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0)
}

/// Shares the tokens' probability among the labels that they begin. A label that is not listed is less likely than
/// the last token that is.
pub(super) fn read_alternatives(alternatives: &[(String, f64)], labels: &[&str]) -> Option<Vec<f64>> {
    let labels: Vec<_> = labels.iter().map(|label| label.to_lowercase()).collect();
    let mut chances = vec![0.0; labels.len()];
    let alternatives = alternatives.iter().filter(|(_, logprob)| logprob.is_finite());
    for (token, logprob) in alternatives.clone() {
        let token = token.trim().to_lowercase();
        let mut begun = (0..labels.len()).filter(|&place| !token.is_empty() && labels[place].starts_with(&token));
        if let (Some(place), None) = (begun.next(), begun.next()) {
            chances[place] += logprob.min(0.0).exp();
        }
    }
    let floor = alternatives.map(|(_, logprob)| logprob.clamp(-30.0, -4.0).exp() / 2.0).reduce(f64::min)?;
    (chances.iter().sum::<f64>() >= LEAST_SHARE)
        .then(|| normalised(chances.iter().map(|chance| chance.max(floor)).collect()))
}

fn normalised(chances: Vec<f64>) -> Vec<f64> {
    let total: f64 = chances.iter().sum();
    chances.into_iter().map(|chance| chance / total).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(tokens: &[(&str, f64)], labels: &[&str]) -> Option<Vec<f64>> {
        let alternatives: Vec<_> = tokens.iter().map(|(token, chance)| (token.to_string(), chance.ln())).collect();
        read_alternatives(&alternatives, labels).map(|chances| chances.iter().map(|it| (it * 100.0).round()).collect())
    }

    #[test]
    fn spellings_of_a_label_add_up_and_other_tokens_are_ignored() {
        assert_eq!(
            read(&[("The", 0.5), ("Yes", 0.2), (" yes", 0.1), ("No", 0.1)], &["Yes", "No"]),
            Some(vec![75.0, 25.0])
        );
    }

    #[test]
    fn a_token_that_begins_two_labels_counts_for_neither() {
        assert_eq!(
            read(&[("Co", 0.9), ("Cont", 0.05), ("Conf", 0.05)], &["Contra", "Confirm"]),
            Some(vec![50.0, 50.0])
        );
    }

    #[test]
    fn a_reply_that_names_no_label_is_no_reading() {
        assert_eq!(read(&[("Well", 0.9)], &["Yes", "No"]), None);
        assert_eq!(read(&[], &["Yes", "No"]), None);
    }

    #[test]
    fn labels_with_hardly_any_probability_are_no_reading() {
        assert_eq!(read(&[("Okay", 0.9999), ("Yes", 3e-9), ("No", 1e-9)], &["Yes", "No"]), None);
    }

    #[test]
    fn words_that_go_round_are_noticed_anywhere_in_a_reply() {
        let texts = [
            "Do you own own own own own",
            "Is it the pump, the pump, the pump, the pump, the",
            "A very, very, very old pump",
        ];
        assert_eq!(texts.map(|text| loops(&json!({"questions": [{"ask": text}]}))), [true, true, false]);
    }
}
