//! Keeps each model's calibration in the user's cache folder, since making one takes dozens of calls.

use std::{env, fs, io, path::PathBuf};

use confidence_core::{model::catalog::Installed, reading::calibration::Calibration};

use super::write_json;

pub struct Cache {
    folder: PathBuf,
    name: String,
}

impl Cache {
    pub fn of(model: &Installed) -> Self {
        let usual = || dirs::cache_dir().unwrap_or_else(env::temp_dir).join("confidence-engine");
        let folder = env::var_os("CONFIDENCE_CACHE").filter(|it| !it.is_empty()).map_or_else(usual, PathBuf::from);
        Self { folder, name: format!("calibration-{}.json", model.calibration_key()) }
    }

    /// A missing or damaged file only means that the calibration is made again.
    pub fn read(&self) -> Option<Calibration> {
        serde_json::from_slice(&fs::read(self.folder.join(&self.name)).ok()?).ok()
    }

    pub fn write(&self, calibration: &Calibration) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        write_json(&self.folder.join(&self.name), calibration)
    }
}
