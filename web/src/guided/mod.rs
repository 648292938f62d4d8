//! Guided mode: with no model, the person says what each part is of an answer that needs reading.

mod begun;
mod form;
mod sort;

pub use begun::Begun;
pub use form::filing_form;
pub use sort::Sort;
