//! The panels that look into one part of an investigation.

mod controls;
mod decision;
mod details;
mod frame;
mod inspector;
mod record;
mod rivals;
mod text;

pub use decision::{DecisionView, places};
pub use details::NodeDetails;
pub use inspector::Inspector;
pub use record::{UNDERCUT, overruled_leaning, reason_box};
pub use rivals::RivalsView;
