//! Filing by hand: the person says what each part of an answer is, to mend a reading or where nobody can read.

mod begun;
mod form;
mod sort;

pub use begun::Begun;
pub use form::filing_form;
pub use sort::Sort;
