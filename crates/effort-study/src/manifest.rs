//! `study.json`: which study a folder holds.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use crate::{ComparedModel, Error, Folder, Plan, Provenance, Result, Task, format_1, identity::Identity};

const NAME: &str = "study.json";
/// A file that is yet to be renamed begins with this, as those of `write_whole` do.
const TEMPORARY: &str = ".effort-";

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) identity: Identity,
    pub(crate) provenance: Provenance,
    pub(crate) models: Vec<ComparedModel>,
    pub(crate) tasks: Vec<Task>,
}

/// The part of the file that is the same in every format.
#[derive(Deserialize)]
struct Version {
    effort_study_format: u64,
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    effort_study_format: u64,
    sha256: String,
    study: Box<RawValue>,
}

fn checksum(study: &RawValue) -> String {
    hex::encode(Sha256::digest(study.get()))
}

impl Manifest {
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let path = &folder.join(NAME);
        let text = fs::read(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::content(folder, format_args!("this is no study: there is no {NAME}")),
            _ => Error::at(path)(error),
        })?;
        let damaged = |error| Error::content(path, format_args!("this is no study's file, or it is damaged: {error}"));
        let Version { effort_study_format: found } = serde_json::from_slice(&text).map_err(damaged)?;
        if !(1..=Folder::FORMAT).contains(&found) {
            let formats =
                format!("the study has format {found}, and this release reads formats 1 to {}", Folder::FORMAT);
            return Err(Error::content(folder, format_args!("{formats}: use a newer effort")));
        }
        let Envelope { sha256, study, .. } = serde_json::from_slice(&text).map_err(damaged)?;
        if sha256 != checksum(&study) {
            return Err(Error::content(path, "the file was changed after it was written"));
        }
        let manifest: Self = if found == 1 {
            let mut study = serde_json::from_str(study.get()).map_err(damaged)?;
            format_1::migrate(&mut study);
            serde_json::from_value(study).map_err(damaged)?
        } else {
            serde_json::from_str(study.get()).map_err(damaged)?
        };
        manifest.tasks.iter().try_for_each(Task::check).map_err(|error| Error::content(path, error))?;
        Ok(manifest)
    }

    /// Makes `folder` that of `plan` if it is new or empty, and refuses it untouched unless it is that of `plan` then.
    pub(crate) fn claim(folder: &Path, plan: &Plan) -> Result<Self> {
        let identity = Identity::of(plan)?;
        if folder.is_file() {
            return Err(Error::content(folder, "this is a file, and a study needs a folder"));
        }
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        // In this order, files that another shard is writing just now are never taken for a stranger's.
        let stranger = (fs::read_dir(folder).map_err(Error::at(folder))?.flatten())
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .find(|name| !name.starts_with(TEMPORARY));
        if !folder.join(NAME).exists() {
            if let Some(name) = stranger {
                let problem = format!("the folder holds other files, such as `{name}`: choose a new or empty one");
                return Err(Error::content(folder, problem));
            }
            let (provenance, tasks) = (plan.provenance.clone(), plan.tasks.clone());
            let manifest = Self { identity: identity.clone(), provenance, models: plan.compared_models(), tasks };
            manifest.write_unless_there(folder).map_err(Error::at(&folder.join(NAME)))?;
        }
        let found = Self::read(folder)?;
        match identity.difference(&found.identity) {
            Some(how) => {
                Err(Error::content(folder, format_args!("the folder holds a study {how}: choose another one")))
            }
            None => Ok(found),
        }
    }

    /// Of runs that start together, one writes its file whole, and the others leave it.
    fn write_unless_there(&self, folder: &Path) -> io::Result<()> {
        let study = serde_json::value::to_raw_value(self)?;
        let envelope = Envelope { effort_study_format: Folder::FORMAT, sha256: checksum(&study), study };
        let mut file = tempfile::Builder::new().prefix(TEMPORARY).make_in(folder, |path| File::create_new(path))?;
        file.write_all(&serde_json::to_vec(&envelope)?)?;
        file.as_file().sync_data()?;
        match file.persist_noclobber(folder.join(NAME)) {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
            _ => Ok(()),
        }
    }
}
