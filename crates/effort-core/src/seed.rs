//! The one source of randomness.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A seed that splits into independent ones, so that no result depends on the order in which work is done.
///
/// ```
/// use effort_core::Seed;
/// let fold = Seed(7).split("china").nth(2);
/// assert_eq!(fold, Seed(7).split("china").nth(2));
/// assert_ne!(fold, Seed(7).split("china").nth(3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of the part of the work that `label` names.
    pub fn split(self, label: impl AsRef<[u8]>) -> Self {
        let digest = Sha256::new().chain_update(self.0.to_le_bytes()).chain_update(label).finalize();
        Self(digest.iter().take(8).fold(0, |seed, &byte| seed << 8 | u64::from(byte)))
    }

    /// The seed of the `index`th of several like parts.
    pub fn nth(self, index: usize) -> Self {
        self.split((index as u64).to_le_bytes())
    }

    /// A generator whose stream is the same on every machine.
    pub fn rng(self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.0)
    }
}
