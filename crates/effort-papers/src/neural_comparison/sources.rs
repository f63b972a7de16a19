//! The paper's four datasets: the columns of its Tables 2 to 5, and its test rows.

/// One of the paper's datasets.
pub(super) struct Source {
    pub name: &'static str,
    /// In the paper's order, which a convolution depends on.
    pub inputs: &'static [&'static str],
    /// Those of them that are the effort divided by a size.
    pub derived: &'static [&'static str],
    /// Effort and duration.
    pub targets: [&'static str; 2],
    /// Counted from 1. They give the statistics of the paper's Tables 6 and 7.
    pub test_rows: &'static [usize],
}

pub(super) const SOURCES: [Source; 4] = [
    Source {
        name: "china",
        inputs: &[
            "AFP",
            "Input",
            "Output",
            "Enquiry",
            "File",
            "Interface",
            "Added",
            "Changed",
            "PDR_AFP",
            "PDR_UFP",
            "NPDR_AFP",
            "NPDU_UFP",
            "Resource",
        ],
        derived: &["PDR_AFP", "PDR_UFP", "NPDR_AFP", "NPDU_UFP"],
        targets: ["Effort", "Duration"],
        test_rows: &[
            1, 3, 10, 12, 16, 19, 20, 23, 26, 31, 34, 40, 43, 56, 57, 64, 69, 70, 71, 73, 74, 76, 77, 78, 79, 80, 83,
            85, 87, 91, 94, 102, 105, 118, 125, 127, 132, 133, 138, 141, 154, 155, 156, 174, 176, 181, 183, 193, 196,
            204, 210, 219, 221, 226, 228, 230, 232, 238, 246, 248, 249, 262, 266, 267, 269, 272, 276, 278, 279, 281,
            288, 290, 303, 313, 317, 321, 322, 323, 324, 326, 332, 333, 334, 343, 347, 352, 353, 356, 362, 371, 377,
            385, 391, 404, 408, 409, 410, 417, 421, 423, 426, 431, 433, 437, 438, 439, 440, 443, 449, 450, 451, 455,
            461, 464, 470, 478, 479, 483, 485, 487, 490, 491, 493, 494, 495,
        ],
    },
    Source {
        name: "desharnais",
        inputs: &[
            "TeamExp",
            "ManagerExp",
            "Transactions",
            "Entities",
            "PointsNonAdjust",
            "Adjustment",
            "PointsAjust",
            "Language",
        ],
        derived: &[],
        targets: ["Effort", "Length"],
        test_rows: &[1, 5, 10, 11, 13, 19, 23, 29, 31, 32, 34, 36, 41, 46, 50, 56, 62, 68, 69, 71, 74],
    },
    Source {
        name: "kemerer",
        inputs: &["Language", "Hardware", "KSLOC", "AdjFP", "RAWFP"],
        derived: &[],
        targets: ["EffortMM", "Duration"],
        test_rows: &[1, 10, 12, 14],
    },
    Source {
        name: "maxwell",
        inputs: &[
            "App", "Har", "Dba", "Ifc", "Source", "Nlan", "T01", "T02", "T03", "T04", "T05", "T06", "T07", "T08",
            "T09", "T10", "T11", "T12", "T13", "T14", "T15", "Telonuse",
        ],
        derived: &[],
        targets: ["Effort", "Duration"],
        test_rows: &[1, 6, 10, 13, 14, 17, 26, 31, 34, 35, 48, 49, 51, 57, 58, 60],
    },
];
