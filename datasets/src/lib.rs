//! Public effort datasets, readers for project files, and synthetic portfolios.
