//! CSV, TSV and their kin.

use foldhash::HashMap;

use super::{body, grid::Grid};
use crate::{Cell, Error, Format, Result, Setting, Sheet};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The delimiter is found from this many records, within this many bytes.
const SAMPLE: (usize, usize) = (60, 1 << 17);

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).buffer_capacity(1 << 16).from_reader(text.as_bytes())
}

pub(super) fn parse(source: &str, text: &str, format: &Format) -> Result<Sheet> {
    let delimiter = format.delimiter.map_or_else(|| delimiter(source, text), Ok)?;
    let (mut reader, mut grid, mut record) = (reader(text, delimiter), Grid::new(source), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(|error| Error::file(source, error))? {
        // A record's position is where the one before it ended, ahead of any blank lines.
        let (start, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let written = &text.as_bytes()[start..reader.position().byte() as usize];
        let breaks = written.iter().take_while(|byte| matches!(byte, b'\n' | b'\r'));
        let line = line + breaks.filter(|&&byte| byte == b'\n').count();

        let holds_rows = |cell: &str| {
            let later = cell.split_once('\n').map_or("", |(_, later)| later);
            later.bytes().filter(|&byte| byte == delimiter).count() >= grid.width().max(3) - 1
        };
        let is_open = || memchr::memchr_iter(b'"', written).count() % 2 == 1;
        if memchr::memchr(b'\n', record.as_slice().as_bytes()).is_some()
            && (is_open() || (record.len() != grid.width() && record.iter().any(holds_rows)))
        {
            return Err(grid.error(format_args!("line {line} opens a double quote that it does not close")));
        }
        grid.push(line, Some(record.len()), record.iter().map(|cell| Cell::Text(unpadded(cell))).enumerate())?;
    }
    let mut sheet = body::table(grid)?;
    sheet.favours_point = delimiter == b',';
    Ok(sheet)
}

/// After a space, a quote opens no quoted cell for the parser, but it does for people.
#[inline]
fn unpadded(cell: &str) -> &str {
    cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_circumfix('"', '"')).unwrap_or(cell)
}

/// How well a delimiter makes a table of a text. Its fields are compared in order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// Whether most records have one width, of two cells or more.
    is_table: bool,
    /// Whether one of those records is mostly words, as a header is.
    has_header: bool,
    /// The numbers and dates that stand in cells of their own, in an average one of those records.
    values: usize,
    records: usize,
}

impl Fit {
    fn of(text: &str, delimiter: u8) -> Self {
        let records: Vec<_> = reader(text, delimiter).into_records().flatten().take(SAMPLE.0).collect();
        let mut widths: HashMap<usize, usize> = HashMap::default();
        records
            .iter()
            .filter(|record| record.len() > 1)
            .for_each(|record| *widths.entry(record.len()).or_default() += 1);
        let Some((width, count)) = widths.into_iter().max_by_key(|&(width, count)| (count, width)) else {
            return Self::default();
        };
        let values_in =
            |record: &csv::StringRecord| record.iter().filter(|cell| Cell::Text(cell.trim()).is_value()).count();
        let values: Vec<usize> = records.iter().filter(|record| record.len() >= width).map(values_in).collect();
        Self {
            is_table: count * 2 >= records.len(),
            has_header: values.iter().any(|&values| values * 2 < width),
            values: values.iter().sum::<usize>() * 10 / values.len(),
            records: count,
        }
    }
}

/// The mark that makes the best table. A title is one record among many, so it does not decide.
fn delimiter(source: &str, text: &str) -> Result<u8> {
    let sample = &text[..text.floor_char_boundary(SAMPLE.1)];
    let fit = |mark: u8| if sample.as_bytes().contains(&mark) { Fit::of(sample, mark) } else { Fit::default() };
    let mut fits = DELIMITERS.map(|mark| (fit(mark), mark));
    fits.sort_by_key(|&(fit, _)| std::cmp::Reverse(fit));
    // `Size, KLOC;Effort, PM` above `1,5;10,5` is a table under either mark.
    if fits[0].0.is_table && fits[0].0 == fits[1].0 {
        return Err(Error::file(source, "two marks part every line equally well").or_try(Setting::Delimiter));
    }
    Ok(fits[0].1)
}
