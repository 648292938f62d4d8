//! The panels that look into one part of an investigation.

mod decision;
mod details;
mod inspector;
mod rivals;

pub use decision::DecisionView;
pub use details::NodeDetails;
pub use inspector::Inspector;
pub use rivals::RivalsView;
