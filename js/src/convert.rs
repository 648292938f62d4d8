//! Values on their way between JavaScript and the core.

use confidence_core::{action::Action, format::json, log::Timestamp};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

/// Plain objects, arrays and nulls: the same value that the command line prints as JSON.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// wasm-bindgen would take any value for a `&str` on trust.
pub fn text(value: &JsValue) -> Result<String, JsError> {
    value.as_string().ok_or_else(|| JsError::new("Expected a string."))
}

/// wasm-bindgen would turn -1 into the largest count, and `undefined` into zero.
pub fn count(value: &JsValue) -> Result<usize, JsError> {
    let whole = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    whole.map(|number| number as usize).ok_or_else(|| JsError::new("Expected a whole number, zero or more."))
}

/// JSON text as it is, and any other value as its JSON.
pub fn json_text(value: &JsValue) -> Result<String, JsError> {
    let json = value.as_string().or_else(|| js_sys::JSON::stringify(value).ok()?.as_string());
    json.ok_or_else(|| JsError::new("Expected JSON text, or a value that can be written as JSON."))
}

/// Goes through the core's reader of files, so the same limits hold and a fault is named with its place.
pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, JsError> {
    Ok(json::read(&json_text(value)?)?)
}

/// Some actions are a bare name, which the reader of files would not take.
pub fn action(value: &JsValue) -> Result<Action, JsError> {
    if value.is_string() { Ok(serde_wasm_bindgen::from_value(value.clone())?) } else { from_js(value) }
}

pub fn now() -> Timestamp {
    js_sys::Date::now() as Timestamp
}
