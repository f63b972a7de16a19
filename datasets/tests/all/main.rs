//! The readers, the screen and the store, through the public interface.

mod public;
