//! Sizes past which the engine refuses, each far above real use.

/// Bytes in one contribution.
pub const ANSWER_BYTES: usize = 100_000;
/// Bytes in an imported file.
pub const FILE_BYTES: usize = 50_000_000;
/// Nodes in one investigation.
pub const NODES: usize = 10_000;
/// The largest figure that is read or counted, before or after conversion, so that no sum can overflow.
pub const LARGEST_FIGURE: i64 = 1_000_000_000_000_000;
/// The longest horizon over which options are compared.
pub const HORIZON_MONTHS: u32 = 1200;
