//! The model file: versioned JSON with a checksum.

mod format_1;

use std::{fs, io, path::Path};

use effort_core::{AnyModel, Catalogue, Error, Model, Projects, Result, Seed};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Calibrated, Calibration, ModelFile};

/// The version of the format that this release writes.
pub const FORMAT: u64 = 2;
/// The size of the largest model file that is read.
pub const MAX_BYTES: usize = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Envelope {
    effort_model_format: u64,
    written_by: String,
    sha256: String,
    content: Value,
}

#[derive(Serialize, Deserialize)]
struct Content<History, Residuals> {
    model: String,
    parameters: Value,
    seed: Seed,
    history: History,
    calibration: Residuals,
    /// The place of the model's state, which is put in and taken out as a `Value`.
    state: (),
}

impl<M: AnyModel + ?Sized> Calibrated<M> {
    /// Writes the model file, whole or not at all. It holds the past projects, with their names and words.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        effort_files::write_whole(path, self.to_json()?)
            .map_err(|error| Error::Invalid(format!("cannot write {}: {error}", path.display())))
    }

    /// The file's text.
    pub fn to_json(&self) -> Result<String> {
        let unwritable = |error| Error::Invalid(format!("the model cannot be saved: {error}"));
        let content = Content {
            model: self.name.clone(),
            parameters: self.parameters.clone(),
            seed: self.seed,
            history: &self.history,
            calibration: &self.calibration,
            state: (),
        };
        let mut content = serde_json::to_value(content).map_err(unwritable)?;
        content["state"] = self.model.state()?;
        let written_by = format!("effort {}", env!("CARGO_PKG_VERSION"));
        let envelope = Envelope { effort_model_format: FORMAT, written_by, sha256: checksum(&content), content };
        serde_json::to_string(&envelope).map_err(unwritable)
    }
}

impl ModelFile {
    /// Reads a model file. `catalogue` must have the model that it names.
    pub fn load(path: impl AsRef<Path>, catalogue: &Catalogue) -> Result<Self> {
        Self::from_json(&read(path.as_ref())?, catalogue)
    }

    /// Reads a model file's text.
    pub fn from_json(text: &str, catalogue: &Catalogue) -> Result<Self> {
        Self::parse(text, |name, state| catalogue.get(name)?.load(state))
    }
}

impl<M: Model + DeserializeOwned> Calibrated<M> {
    /// Reads a model file that holds a model of this type.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_json(&read(path.as_ref())?)
    }

    /// Reads the text of a model file that holds a model of this type.
    pub fn from_json(text: &str) -> Result<Self> {
        Self::parse(text, |name, state| {
            let other =
                |error| Error::Invalid(format!("the file's `{name}` model is not of the type asked for: {error}"));
            let model = M::deserialize(state).map_err(other)?;
            model.check().map(|()| Box::new(model))
        })
    }
}

fn read(path: &Path) -> Result<String> {
    let unreadable = |error: io::Error| Error::Invalid(format!("cannot read {}: {error}", path.display()));
    let bytes = fs::metadata(path).map_err(unreadable)?.len();
    Error::unless_within("bytes in a model file", bytes.try_into().unwrap_or(usize::MAX), MAX_BYTES)?;
    String::from_utf8(fs::read(path).map_err(unreadable)?)
        .map_err(|_| Error::Invalid("this is not a model file, or it is damaged".into()))
}

impl<M: ?Sized> Calibrated<M> {
    /// Reads a file's text, with `load` for the model's name and state.
    fn parse(text: &str, load: impl FnOnce(&str, &Value) -> Result<Box<M>>) -> Result<Self> {
        let damaged = |error: serde_json::Error| match error.is_eof() {
            true => Error::Invalid(format!("the model file is cut off: {error}")),
            false => Error::Invalid(format!("this is not a model file, or it is damaged: {error}")),
        };
        Error::unless_within("bytes in a model file", text.len(), MAX_BYTES)?;
        let mut whole: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
        if let Some(format) = whole["effort_model_format"].as_u64().filter(|format| !(1..=FORMAT).contains(format)) {
            return Err(Error::Invalid(format!(
                "the model file has format {format}, and this release reads formats 1 to {FORMAT}: use a newer effort"
            )));
        }
        // Deserialising a `Value` from a `Value` would copy it, so the two large ones are taken out first.
        let mut content = whole.get_mut("content").map_or_default(Value::take);
        let envelope = Envelope::deserialize(whole).map_err(damaged)?;
        if envelope.sha256 != checksum(&content) {
            return Err(Error::Invalid("the model file was changed after it was written: fit the model again".into()));
        }
        if envelope.effort_model_format == 1 {
            format_1::migrate(&mut content);
        }
        let state = content.get_mut("state").map_or_default(Value::take);
        let Content { model: name, parameters, seed, history, calibration, state: () } =
            Content::<Projects, Calibration>::deserialize(content).map_err(damaged)?;
        calibration.check(&history)?;
        let model = load(&name, &state)?;
        Ok(Self { name, parameters, seed, history, calibration, model })
    }
}

/// The SHA-256 of a JSON value itself, so that layout, key order and the spelling of numbers do not count.
pub fn checksum(value: &Value) -> String {
    fn feed(hash: &mut Sha256, value: &Value) {
        let mut head = |tag: u8, word: u64| {
            hash.update([tag]);
            hash.update(word.to_le_bytes());
        };
        match value {
            Value::Null => head(b'0', 0),
            Value::Bool(flag) => head(b'b', u64::from(*flag)),
            Value::Number(number) => head(b'n', number.as_f64().unwrap_or_default().to_bits()),
            Value::String(text) => {
                head(b's', text.len() as u64);
                hash.update(text);
            }
            Value::Array(items) => {
                head(b'a', items.len() as u64);
                items.iter().for_each(|item| feed(hash, item));
            }
            Value::Object(fields) => {
                head(b'o', fields.len() as u64);
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by_key(|(name, _)| *name);
                for (name, field) in fields {
                    feed(hash, &name.as_str().into());
                    feed(hash, field);
                }
            }
        }
    }
    let mut hash = Sha256::new();
    feed(&mut hash, value);
    hex::encode(hash.finalize())
}
