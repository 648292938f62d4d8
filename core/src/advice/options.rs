//! Takes down the options that an opening names, wherever in it they stand. The person is then asked if they are right.

use crate::{
    action,
    graph::Change,
    log::Investigation,
    model::ModelError,
    reading::{Judge, options_in},
};

pub(super) async fn list(judge: &Judge, investigation: &Investigation) -> Result<Vec<Change>, ModelError> {
    let Ok(said) = action::opening(investigation) else { return Ok(Vec::new()) };
    let options = options_in(judge, said).await?;
    Ok(if options.len() > 1 { action::name_options(investigation, &options).unwrap_or_default() } else { Vec::new() })
}
