//! "Check this model": has the adviser do a real job, and says how that went.

use super::compare::describe;
use crate::task::Task;

pub fn check() -> Task<String> {
    Task::new(async move |channel| {
        channel.doing("Trying the model");
        describe(&channel, "The pots crack.", "The clay is too wet.", "The glaze is too thick.").await?;
        let millis: u64 = channel.shared().record.iter().map(|call| call.millis).sum();
        Ok(format!("This model works. One short job took {} s.", millis.div_ceil(1000)))
    })
}
