//! From a file's bytes to its tables.

mod arff;
mod body;
mod delimited;
mod footers;
mod grid;
mod header;
mod json;
mod outline;
#[cfg(feature = "workbooks")]
mod workbook;

use std::{borrow::Cow, fs::File, io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use sha2::{Digest, Sha256};

use crate::{Error, Format, Result, Setting, Sheet, error::quoted, limits};

/// The bytes of a file that is within the [limit](limits::BYTES).
pub fn contents(path: &Path) -> Result<Vec<u8>> {
    let source = path.display().to_string();
    let failed = |error: std::io::Error| Error::file(&source, error);
    let file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len() as usize;
    limits::check(&source, 0, 0, length)?;
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::with_capacity(length);
    limits::check(&source, 0, 0, file.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?)?;
    Ok(bytes)
}

/// The SHA-256 of a file's bytes, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// A text file's table, or one of a workbook's.
pub(crate) struct Found {
    /// The name of its sheet, if the workbook has several.
    pub(crate) tab: Option<String>,
    pub(crate) sheet: Sheet,
}

/// The tables in a file, of which there is at least one.
pub(crate) fn tables(source: &str, bytes: &[u8], format: &Format) -> Result<Vec<Found>> {
    /// Below this many bytes, the checksum is not worth another thread.
    const SMALL: usize = 1 << 20;
    let (parse, sum) = (|| parse(source, bytes, format), || sha256(bytes));
    let (tables, sum) = if bytes.len() < SMALL { (parse(), sum()) } else { rayon::join(parse, sum) };
    let mut tables = tables?;
    for Found { sheet, .. } in &mut tables {
        (sheet.sha256, sheet.format) = (sum.clone(), format.clone());
    }
    Ok(tables)
}

fn parse(source: &str, bytes: &[u8], format: &Format) -> Result<Vec<Found>> {
    // A workbook is a zip archive, or the compound file of Excel 97.
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return workbook::parse(source, bytes, format);
    }
    let text = decode(source, bytes, format)?;
    let sheet = match () {
        () if arff::is_arff(source, &text) => arff::parse(source, &text)?,
        () if json::is_json(source, &text) => json::parse(source, &text)?,
        () => delimited::parse(source, &text, format)?,
    };
    Ok(vec![Found { tab: None, sheet }])
}

/// The text, with `\n` or `\r\n` ending each line.
fn decode<'a>(source: &str, bytes: &'a [u8], format: &Format) -> Result<Cow<'a, str>> {
    let encoding = match &format.encoding {
        Some(label) => Encoding::for_label(label.as_bytes()).ok_or_else(|| {
            Error::file(source, format_args!("{} is not an encoding, such as utf-8 or windows-1252", quoted(label)))
        })?,
        None if Encoding::utf8_valid_up_to(bytes) == bytes.len() => encoding_rs::UTF_8,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Deny)
        }
    };
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    if is_malformed || memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(
            Error::file(source, format_args!("this is not text in {}", encoding.name())).or_try(Setting::Encoding)
        );
    }
    let is_lone = |place: usize| text.as_bytes().get(place + 1) != Some(&b'\n');
    let has_lone_return = memchr::memchr_iter(b'\r', text.as_bytes()).any(is_lone);
    Ok(if has_lone_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

#[cfg(not(feature = "workbooks"))]
mod workbook {
    pub(super) fn parse(source: &str, _: &[u8], _: &crate::Format) -> crate::Result<Vec<super::Found>> {
        Err(crate::Error::file(source, "this build has no `workbooks` feature: save the sheet as CSV"))
    }
}
