//! What makes two studies the same one.

use std::{fs::File, io};

use digest_io::IoWrapper;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{About, Error, Plan, Provenance, Result, Task};

/// Checksums of all that decides a study's results. Saved work is reused only where they are all equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    data: String,
    models: String,
    settings: String,
    build: String,
}

impl Identity {
    pub(crate) fn of(plan: &Plan) -> Result<Self> {
        let Provenance { title, seed, level, .. } = &plan.provenance;
        // These may hold a file's path, which can be written in many ways.
        let essence = |task: &Task| {
            let about = About { notes: Vec::new(), summary: String::new(), split: String::new(), ..task.about.clone() };
            checksum(&Task { about, ..task.clone() })
        };
        Ok(Self {
            data: checksum(&plan.tasks.iter().map(essence).collect::<Result<Vec<_>>>()?)?,
            models: checksum(&plan.compared_models())?,
            settings: checksum(&(title, seed, level, &plan.context))?,
            build: plan.build.clone().unwrap_or_default(),
        })
    }

    /// Whether the study said which build ran it.
    pub(crate) fn has_build(&self) -> bool {
        !self.build.is_empty()
    }

    /// One checksum of the whole.
    pub(crate) fn checksum(&self) -> String {
        hex::encode(Sha256::digest(
            [&self.data, &self.models, &self.settings, &self.build].map(String::as_str).concat(),
        ))
    }

    /// What sets `other` apart, if anything does.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        // Another build may read the same files as other data, so that difference is named first.
        let parts = [
            (self.build != other.build, "made by another build of this program"),
            (self.settings != other.settings, "with another seed or other settings"),
            (self.data != other.data, "on other data or folds"),
            (self.models != other.models, "of other models or parameters"),
        ];
        parts.into_iter().find_map(|(differs, how)| differs.then_some(how))
    }
}

fn checksum(value: &impl Serialize) -> Result<String> {
    Ok(hex::encode(Sha256::digest(serde_json::to_vec(value).map_err(Error::invalid)?)))
}

/// The SHA-256 of a file.
pub fn file_checksum(path: &std::path::Path) -> Result<String> {
    let mut hash = IoWrapper(Sha256::new());
    File::open(path).and_then(|mut file| io::copy(&mut file, &mut hash)).map_err(Error::at(path))?;
    Ok(hex::encode(hash.0.finalize()))
}

impl Plan {
    /// A checksum of the data, the folds, the models with their parameters, the settings and the build.
    pub fn fingerprint(&self) -> Result<String> {
        Ok(Identity::of(self)?.checksum())
    }
}
