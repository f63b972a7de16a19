//! Finished pieces of work on disk, one a line.
//!
//! A run only ever appends to its own file, so shards on several machines need no more of a file system than that. Each
//! line has a checksum, and one that a crash or a full disk has cut off counts as not done.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use crate::{Error, Result, lock::Lock};

/// A killed process loses nothing that it wrote. A power cut may lose this much work, which spares a wait for the disk
/// after each of thousands of short fits.
const SYNC_EVERY: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct Line {
    stage: String,
    key: String,
    check: String,
    value: Box<RawValue>,
}

/// The saved pieces of one study.
pub(crate) struct Saved {
    study: String,
    values: HashMap<(String, String), Box<RawValue>>,
}

impl Saved {
    /// Reads every run's file in `folder`, for the study whose identity is `study`.
    pub(crate) fn read(folder: &Path, study: &str) -> Result<Self> {
        let mut saved = Self { study: study.to_owned(), values: HashMap::new() };
        for path in files_in(folder, "jsonl")? {
            for text in fs::read(&path).map_err(Error::at(&path))?.split(|&byte| byte == b'\n') {
                if let Ok(Line { stage, key, check, value }) = serde_json::from_slice(text)
                    && check == saved.checksum(&stage, &key, &value)
                {
                    saved.values.insert((stage, key), value);
                }
            }
        }
        Ok(saved)
    }

    /// The study's identity is part of the sum, so that a line from another study's folder is never taken.
    fn checksum(&self, stage: &str, key: &str, value: &RawValue) -> String {
        let parts = [&self.study, stage, key, value.get()];
        let hash = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update("\n"));
        hex::encode(&hash.finalize()[..8])
    }

    pub(crate) fn recall<V: DeserializeOwned>(&self, stage: &str, key: &str) -> Option<V> {
        serde_json::from_str(self.values.get(&(stage.to_owned(), key.to_owned()))?.get()).ok()
    }
}

/// The files of `folder` with that extension, by name. A folder that does not exist has none.
pub(crate) fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(Error::at(folder))?,
    };
    let paths: std::io::Result<Vec<PathBuf>> = entries.map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths.map_err(Error::at(folder))?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}

/// The saved pieces, and the file to which this run adds.
pub(crate) struct Journal {
    saved: Saved,
    path: PathBuf,
    file: Mutex<(File, Instant)>,
    _lock: Lock,
}

impl Journal {
    /// Opens the file `name` in `folder`, unless another run has it open. With `afresh`, no saved piece is kept.
    pub(crate) fn open(folder: &Path, name: &str, study: &str, afresh: bool) -> Result<Self> {
        let _lock =
            Lock::exclusive(&folder.join(format!("{name}.lock")), "another run is doing this part of the study")?;
        for path in files_in(folder, "jsonl")?.iter().filter(|_| afresh) {
            fs::remove_file(path).map_err(Error::at(path))?;
        }
        let path = folder.join(format!("{name}.jsonl"));
        let file = File::options().append(true).create(true).open(&path).map_err(Error::at(&path))?;
        Ok(Self { saved: Saved::read(folder, study)?, path, file: Mutex::new((file, Instant::now())), _lock })
    }

    pub(crate) fn has(&self, stage: &str, key: &str) -> bool {
        self.saved.values.contains_key(&(stage.to_owned(), key.to_owned()))
    }

    pub(crate) fn recall<V: DeserializeOwned>(&self, stage: &str, key: &str) -> Option<V> {
        self.saved.recall(stage, key)
    }

    pub(crate) fn record<V: Serialize + DeserializeOwned>(&self, stage: &str, key: &str, value: &V) -> Result<()> {
        let unfit = |error| Error::invalid(format_args!("the result of `{key}` in {stage} cannot be saved: {error}"));
        let value = serde_json::value::to_raw_value(value).map_err(unfit)?;
        // A value that cannot be read back would be done again by every run, and by none that only merges.
        serde_json::from_str::<V>(value.get()).map_err(unfit)?;
        let check = self.saved.checksum(stage, key, &value);
        let line = Line { stage: stage.to_owned(), key: key.to_owned(), check, value };
        // The break comes first, so that a line which was cut off does not take the next one with it.
        let text = format!("\n{}", serde_json::to_string(&line).map_err(unfit)?);

        let (file, synced) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(text.as_bytes()).map_err(Error::at(&self.path))?;
        if synced.elapsed() > SYNC_EVERY {
            file.sync_data().map_err(Error::at(&self.path))?;
            *synced = Instant::now();
        }
        Ok(())
    }
}
