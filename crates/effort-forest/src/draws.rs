//! Random numbers for one node.

/// SplitMix64 (Steele, Lea and Flood 2014), which costs nothing to start.
///
/// Every node has its own stream, so it is cut the same way whichever other nodes are grown. That is what makes a
/// shallow tree the top of a deep one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draws(pub u64);

impl Draws {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// An independent stream.
    pub fn fork(&mut self) -> Self {
        Self(self.next())
    }

    /// A whole number below `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    /// A number in [0, 1).
    pub fn fraction(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    /// `items` in random order. Those that are not asked for are not shuffled.
    pub fn shuffled<'a>(&'a mut self, items: &'a mut [usize]) -> impl Iterator<Item = usize> + 'a {
        (0..items.len()).map(|index| {
            items.swap(index, index + self.below(items.len() - index));
            items[index]
        })
    }
}
