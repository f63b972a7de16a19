//! An array together with the network whose weights it sets.

use effort_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{Bias, OrthogonalArray, Wiring};

/// Each row of the array is a candidate network, and each weight takes its level from one column.
///
/// ```
/// use effort_taguchi::{Bias, Design, OrthogonalArray, Wiring};
/// let l4 = OrthogonalArray::new([[1, 1, 1], [1, 2, 2], [2, 1, 2], [2, 2, 1]])?;
/// let design = Design::new(l4, Wiring { layers: vec![2, 1], bias: Bias::Output });
/// design.check()?;
/// # Ok::<(), effort_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    /// The candidates.
    pub array: OrthogonalArray,
    /// The network.
    pub wiring: Wiring,
    /// Each weight's column, counted from 1. Without them the weights take the first columns, in order.
    #[serde(default)]
    pub columns: Option<Vec<usize>>,
}

impl Design {
    /// A design whose weights take the array's first columns.
    pub fn new(array: OrthogonalArray, wiring: Wiring) -> Self {
        Self { array, wiring, columns: None }
    }

    fn standard(name: &str, layers: &[usize], bias: Bias) -> Self {
        Self::new(OrthogonalArray::named(name).expect("a standard array"), Wiring { layers: layers.to_vec(), bias })
    }

    /// 3-1 with an output bias: 4 weights of three levels.
    pub fn l9() -> Self {
        Self::standard("l9", &[3, 1], Bias::Output)
    }

    /// 4-2-1 with an output bias: 11 weights of two levels.
    pub fn l12() -> Self {
        Self::standard("l12", &[4, 2, 1], Bias::Output)
    }

    /// 6-2-1 with an output bias: 15 weights of two levels.
    pub fn l16() -> Self {
        Self::standard("l16", &[6, 2, 1], Bias::Output)
    }

    /// 3-2-1 without a bias: one weight of two levels and 7 of three.
    pub fn l18() -> Self {
        Self::standard("l18", &[3, 2, 1], Bias::None)
    }

    /// 3-3-1 with an output bias: 13 weights of three levels.
    pub fn l27() -> Self {
        Self::standard("l27", &[3, 3, 1], Bias::Output)
    }

    /// 3-4-2-1 with an output bias: 11 weights of two levels and 12 of three.
    pub fn l36() -> Self {
        Self::standard("l36", &[3, 4, 2, 1], Bias::Output)
    }

    /// 4-3-1 with an output bias, on 16 columns of L36: W12 to W15 have two levels, and the others three.
    pub fn l36_prime() -> Self {
        let columns = (12..=22).chain(1..=4).chain([23]).collect();
        Self { columns: Some(columns), ..Self::standard("l36", &[4, 3, 1], Bias::Output) }
    }

    /// Refuses a wiring that the array cannot give a column for each weight.
    pub fn check(&self) -> Result<()> {
        self.wiring.check()?;
        let (weights, width) = (self.wiring.weights(), self.array.width());
        if weights > width {
            return Err(Error::parameter("design", format_args!("has {weights} weights, but only {width} columns")));
        }
        let Some(columns) = &self.columns else { return Ok(()) };
        if columns.len() != weights {
            return Err(Error::parameter("columns", format_args!("lists {} for {weights} weights", columns.len())));
        }
        for (index, &column) in columns.iter().enumerate() {
            Error::unless_in("columns", column, 1..=width)?;
            if columns[..index].contains(&column) {
                return Err(Error::parameter("columns", format_args!("gives column {column} to two weights")));
            }
        }
        Ok(())
    }

    /// Each weight's column, counted from 0.
    pub(crate) fn assignment(&self) -> Vec<usize> {
        let column = |weight: usize| self.columns.as_ref().map_or(weight, |columns| columns[weight] - 1);
        (0..self.wiring.weights()).map(column).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_designs_have_the_papers_weight_counts() {
        let designs = [Design::l9, Design::l12, Design::l16, Design::l18, Design::l27, Design::l36, Design::l36_prime]
            .map(|d| d());
        assert!(designs.iter().all(|design| design.check().is_ok()));
        assert_eq!(designs.map(|design| design.wiring.weights()), [4, 11, 15, 8, 13, 23, 16]);
    }

    #[test]
    fn a_wiring_must_fit_its_array() {
        let refusal = |design: Design| design.check().unwrap_err().to_string();
        let wired = |layers: &[usize]| Design::standard("l9", layers, Bias::Output);
        assert!(refusal(wired(&[3, 3, 1])).contains("13 weights, but only 4 columns"));
        assert!(refusal(wired(&[1])).contains("end with 1"));
        assert!(refusal(wired(&[usize::MAX, 1])).contains("from 1 to 256"));
        assert!(refusal(Design { columns: Some(vec![1, 2, 2, 4]), ..Design::l9() }).contains("column 2 to two"));
        assert!(refusal(Design { columns: Some(vec![0, 1, 2, 3]), ..Design::l9() }).contains("not 0"));
    }
}
