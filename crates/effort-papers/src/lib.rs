//! Five effort estimation papers, reproduced as published and leak-free.
