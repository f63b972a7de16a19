//! The inputs that the papers give their networks, where a file has them.

use effort_core::{Column, Inputs, Kind, Result, drivers::Drivers};
use serde::{Deserialize, Serialize};

/// The columns from which one of the papers' input vectors is worked out.
///
/// ```
/// use effort_core::{Seed, conformance::{Ratings, sample}};
/// use effort_taguchi::PaperInputs;
/// let projects = sample(Ratings::Cocomo2, 10, Seed(1));
/// let found = PaperInputs::find(projects.inputs(), 3).expect("COCOMO's drivers");
/// let names: Vec<String> = found.columns(projects.inputs())?.into_iter().map(|column| column.name).collect();
/// assert_eq!(names, ["E", "PEM", "size"]);
/// # Ok::<(), effort_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PaperInputs {
    /// E, PEM and the size.
    Cocomo {
        /// The drivers behind E and PEM.
        drivers: Drivers,
        /// The size's column.
        size: String,
    },
    /// Columns as they are: E, PEM and the size; COSMIC's entries, exits, reads and writes; or UAW, UUCW, TCF and ECF.
    Given(Vec<String>),
    /// UAW, UUCW, UUCP, TCF, ECF and AUCP, from the columns of UAW, UUCW, TCF and ECF.
    UseCases([String; 4]),
}

const COSMIC: [&[&str]; 4] = [&["entry", "entries"], &["exit", "exits"], &["read", "reads"], &["write", "writes"]];
const USE_CASES: [&[&str]; 4] = [&["uaw"], &["uucw"], &["tcf"], &["ecf"]];

impl PaperInputs {
    /// The papers' vector of `width` inputs, if `inputs` have what it takes.
    pub fn find(inputs: &Inputs, width: usize) -> Option<Self> {
        match width {
            3 => {
                let size = inputs.size()?.name.clone();
                if let Some([e, pem]) = named(inputs, [&["e"], &["pem"]]) {
                    return Some(Self::Given(vec![e, pem, size]));
                }
                let drivers = Drivers::find(inputs).ok()?;
                // A few drivers among other columns would make PEM a poorer input than those columns.
                let enough = 2 * drivers.columns().count() >= drivers.variant().multipliers().len();
                enough.then_some(Self::Cocomo { drivers, size })
            }
            4 => named(inputs, COSMIC).or_else(|| named(inputs, USE_CASES)).map(|names| Self::Given(names.into())),
            6 => named(inputs, USE_CASES).map(Self::UseCases),
            _ => None,
        }
    }

    /// The vector's columns for these projects, in the papers' order.
    pub fn columns(&self, inputs: &Inputs) -> Result<Vec<Column>> {
        let cells = |name: &str| -> Result<Vec<Option<f64>>> {
            let column = inputs.require(name, Kind::Number)?;
            Ok((0..inputs.len()).map(|row| column.number(row)).collect())
        };
        match self {
            Self::Cocomo { drivers, size } => {
                let profiles = drivers.profiles(inputs)?;
                Ok(vec![
                    Column::numbers("E", profiles.iter().map(|profile| profile.exponent())),
                    Column::numbers("PEM", profiles.iter().map(|profile| profile.product())),
                    Column::numbers("size", cells(size)?),
                ])
            }
            Self::Given(names) => names.iter().map(|name| Ok(Column::numbers(name, cells(name)?))).collect(),
            Self::UseCases([uaw, uucw, tcf, ecf]) => {
                let [uaw, uucw, tcf, ecf] = [cells(uaw)?, cells(uucw)?, cells(tcf)?, cells(ecf)?];
                let uucp: Vec<_> = (0..inputs.len()).map(|row| Some(uaw[row]? + uucw[row]?)).collect();
                let aucp: Vec<_> = (0..inputs.len()).map(|row| Some(uucp[row]? * tcf[row]? * ecf[row]?)).collect();
                let named = [("UAW", uaw), ("UUCW", uucw), ("UUCP", uucp), ("TCF", tcf), ("ECF", ecf), ("AUCP", aucp)];
                Ok(named.map(|(name, cells)| Column::numbers(name, cells)).into())
            }
        }
    }
}

/// For each list of spellings, the column of numbers whose name ends in such a word, as `COSMIC_Entry` does.
fn named<const N: usize>(inputs: &Inputs, spellings: [&[&str]; N]) -> Option<[String; N]> {
    let find = |words: &[&str]| {
        let matches = |column: &&Column| {
            let last = column.name.trim().rsplit([' ', '_', '.', '-']).next().unwrap_or_default();
            column.kind() == Kind::Number && words.iter().any(|word| word.eq_ignore_ascii_case(last))
        };
        inputs.columns().iter().filter(matches).map(|column| column.name.clone()).min()
    };
    spellings.into_iter().map(find).collect::<Option<Vec<_>>>()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vector(cells: [(&str, f64); 4], width: usize) -> Option<Vec<f64>> {
        let inputs = Inputs::new(cells.map(|(name, value)| Column::numbers(name, [value]))).unwrap();
        PaperInputs::find(&inputs, width)?.columns(&inputs).unwrap().iter().map(|column| column.number(0)).collect()
    }

    #[test]
    fn vectors_come_in_the_papers_order() {
        let use_cases = [("ecf", 0.5), ("TCF", 1.5), ("UUCW", 30.0), ("UAW", 6.0)];
        assert_eq!(vector(use_cases, 6).unwrap(), [6.0, 30.0, 36.0, 1.5, 0.5, 27.0]);
        assert_eq!(vector(use_cases, 4).unwrap(), [6.0, 30.0, 1.5, 0.5]);
        assert_eq!(vector(use_cases, 3), None);
        let cosmic = [("COSMIC_Write", 4.0), ("reads", 3.0), ("Exits", 2.0), ("COSMIC Entry", 1.0)];
        assert_eq!(vector(cosmic, 4).unwrap(), [1.0, 2.0, 3.0, 4.0]);
    }
}
