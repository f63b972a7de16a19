//! HTML, LaTeX, SVG and CSV reports of effort studies.
