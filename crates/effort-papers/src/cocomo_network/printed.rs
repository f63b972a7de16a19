//! The paper's figures, with percentages as printed.

use effort_core::measures::Measure;

use crate::Quantity;

pub(super) const MRE: Quantity = Quantity::Other("mre");
pub(super) const ESTIMATE: Quantity = Quantity::Other("estimate");

/// One of the paper's three tables.
pub(super) struct Printed {
    pub table: &'static str,
    pub dataset: &'static str,
    /// What it prints for a project.
    pub quantity: Quantity,
    /// The test projects that it names, each with the figures of COCOMO and of the network.
    pub projects: &'static [(usize, [f64; 2])],
    /// The measures over all its test projects, likewise.
    pub summary: &'static [(Measure, [Option<f64>; 2])],
}

pub(super) const TABLES: [Printed; 3] = [
    Printed {
        table: "3",
        dataset: "cocomo81-dem",
        quantity: MRE,
        projects: &[
            (5, [7.44, 4.012]),
            (12, [19.83, 3.98]),
            (30, [6.49, 1.77]),
            (38, [50.98, 3.59]),
            (40, [12.4, 4.16]),
            (45, [5.35, 4.01]),
            (47, [16.4, 3.46]),
            (59, [8.66, 3.67]),
            (61, [13.1, 3.86]),
            (62, [6.22, 2.97]),
            (63, [19.95, 3.53]),
        ],
        summary: &[],
    },
    Printed {
        table: "4",
        dataset: "nasa93-dem",
        quantity: MRE,
        projects: &[(30, [8.81, 3.34]), (62, [13.2, 5.00])],
        summary: &[(Measure::Mmre, [Some(12.746), Some(4.349)]), (Measure::Mdmre, [Some(13.43), Some(4.46)])],
    },
    Printed {
        table: "5",
        dataset: "cocomo-sdr",
        quantity: ESTIMATE,
        projects: &[(1, [2241.4, 1.24]), (2, [901.6, 1.95])],
        summary: &[(Measure::Mmre, [None, Some(6.34)]), (Measure::Mdmre, [None, Some(4.62)])],
    },
];
