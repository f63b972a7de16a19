//! Figures as SVG. A figure has no title of its own: the page, or the paper that takes it, gives it a caption.

mod canvas;
mod chart;
mod scale;

pub use chart::{chart, surface};

const INK: &str = "#1f2933";
const GREY: &str = "#7b8794";
const GRID: &str = "#e4e7eb";
const BLUE: &str = "#1f5fa8";
const ORANGE: &str = "#d9730d";
/// Colours for series, which stay apart for most colour-blind readers.
const PALETTE: [&str; 9] = [BLUE, ORANGE, "#009e73", "#b5489a", "#56b4e9", "#8c6d1f", "#c9302c", "#5e4fa2", GREY];
