//! Fits the thresholds to a model.

use serde::{Deserialize, Serialize};

/// How to read one model's probabilities. Shells keep it by the model's digest and [`Calibration::edition`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Calibration {}

impl Calibration {
    /// Changes whenever the prompts or the examples do, so that a kept calibration is not used with other prompts.
    pub fn edition() -> String {
        String::new()
    }

    /// How well and how fast the model reads, in plain words.
    pub fn summary(&self) -> String {
        String::new()
    }
}
