//! Changes a file so that it stays JSON. Changed bytes alone seldom get past the parser to the log and the graph.

use fastrand::Rng;
use serde_json::{Value, json};

pub fn mutate(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut rng = Rng::with_seed(seed.into());
    let mut file: Value = serde_json::from_slice(bytes).ok()?;
    let mut places = Vec::new();
    collect_places(&file, String::new(), &mut places);
    let place = rng.choice(&places)?;
    // A value from under the same key is likely to be valid here too: another node's id, kind or status.
    let alike: Vec<_> = places.iter().filter(|other| other.rsplit('/').next() == place.rsplit('/').next()).collect();
    let borrowed = file.pointer(rng.choice(alike)?)?.clone();

    match (file.pointer_mut(place)?, rng.u8(..3)) {
        (Value::Array(items), 0) if !items.is_empty() => drop(items.remove(rng.usize(..items.len()))),
        (Value::Array(items), 1) if !items.is_empty() => {
            items.insert(rng.usize(..=items.len()), items[rng.usize(..items.len())].clone());
        }
        (value @ Value::Number(_), 0) => *value = rng.choice([0, 1, u32::MAX.into(), u64::MAX])?.into(),
        (value @ Value::String(_), 0) => *value = extreme_text(&mut rng)?,
        (value, _) => *value = borrowed,
    }
    serde_json::to_vec(&file).ok()
}

/// The JSON pointer of every value.
fn collect_places(value: &Value, place: String, places: &mut Vec<String>) {
    for (key, field) in value.as_object().into_iter().flatten() {
        collect_places(field, format!("{place}/{key}"), places);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        collect_places(item, format!("{place}/{index}"), places);
    }
    places.push(place);
}

/// Decimals are stored as text, so these include the ends of their range.
fn extreme_text(rng: &mut Rng) -> Option<Value> {
    let largest = "79228162514264337593543950335";
    let texts = ["", " ", "家賃 é", "0", "-1", "0.0000000000000000000000000001", largest, &format!("-{largest}")];
    Some(json!(rng.choice(texts)?))
}
