//! One tree of the quantile forest. It is cut where projects differ in the middle of their errors, in their spread, or
//! in how often they take exactly their estimate.

use effort_core::Seed;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::bins::{Binning, Table};

/// The random cuts of which the best is taken, as in extra trees (Geurts, Ernst and Wehenkel 2006).
const TRIES: usize = 8;
/// The fewest projects in a leaf, of those that the tree is grown on.
const LEAF: f32 = 10.0;

/// A project that a tree is grown on.
#[derive(Clone, Copy)]
pub(super) struct Example {
    /// Its row in the table.
    pub row: u32,
    /// Three responses, and then 1, which counts it.
    pub responses: [f32; 4],
}

/// A cut: the feature, the set of its bins that go to the next node, and the node to which the others go. A leaf has no
/// bins.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Node(u32, u32, u32);

/// Nodes in preorder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tree(Vec<Node>);

fn sum(examples: &[Example], is_counted: impl Fn(u32) -> bool) -> [f32; 4] {
    examples.iter().fold([0.0; 4], |sums, example| {
        let weight = f32::from(is_counted(example.row));
        std::array::from_fn(|k| sums[k] + weight * example.responses[k])
    })
}

/// Draws the cuts that a node tries.
pub(super) struct Cutter<'a> {
    table: &'a Table,
    numbers: Vec<usize>,
    categories: Vec<usize>,
}

impl<'a> Cutter<'a> {
    pub fn new(table: &'a Table, binnings: &[Binning]) -> Self {
        let varies = |&feature: &usize| (0..table.len()).any(|row| table.row(row)[feature] != table.row(0)[feature]);
        let (categories, numbers) =
            (0..binnings.len()).filter(varies).partition(|&feature| binnings[feature].is_category());
        Self { table, numbers, categories }
    }

    /// A feature and a set of its bins: any set of a category's, or those up to a random example's.
    fn draw(&self, examples: &[Example], rng: &mut impl RngExt) -> Option<(usize, u32)> {
        // A category counts three times: twice as a set of levels, and once as their order.
        let choice = rng.random_range(0..(self.numbers.len() + 3 * self.categories.len()).max(1));
        let (feature, is_ordered) = match choice.checked_sub(self.numbers.len()) {
            None => (self.numbers[choice], true),
            Some(choice) => (*self.categories.get(choice / 3)?, choice % 3 == 0),
        };
        let mut up_to = || {
            let example = examples[rng.random_range(0..examples.len())];
            u32::MAX >> (31 - self.table.row(example.row as usize)[feature])
        };
        Some((feature, if is_ordered { up_to() } else { rng.random() }))
    }

    /// The best of the tries, unless none leaves enough examples on each side.
    fn best(&self, examples: &[Example], rng: &mut impl RngExt) -> Option<(usize, u32)> {
        let all = sum(examples, |_| true);
        let (mut best, mut most) = (None, 0.0);
        for _ in 0..TRIES.max((self.numbers.len() + self.categories.len()).isqrt() * 2) {
            let (feature, bins) = self.draw(examples, rng)?;
            let left = sum(examples, |row| self.table.is_in(row, feature, bins));
            let (count, others) = (left[3], all[3] - left[3]);
            let gain = (0..3).map(|k| (left[k] - all[k] * count / all[3]).powi(2)).sum::<f32>() / (count * others);
            if count.min(others) >= LEAF && gain > most {
                (best, most) = (Some((feature, bins)), gain);
            }
        }
        best
    }
}

/// Moves the items that go left to the front, and gives their count.
fn partition<T: Copy>(items: &mut [T], goes_left: impl Fn(T) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        let item = items[index];
        items.swap(index, count);
        count += usize::from(goes_left(item));
    }
    count
}

impl Tree {
    pub fn grow(cutter: &Cutter, mut examples: Vec<Example>, seed: Seed) -> Self {
        let (mut nodes, mut rng): (Vec<Node>, _) = (Vec::new(), seed.rng());
        // Each bud has its examples, and the node whose other side it is.
        let mut buds: Vec<(&mut [Example], Option<usize>)> = vec![(&mut examples, None)];
        while let Some((examples, parent)) = buds.pop() {
            let index = nodes.len();
            parent.into_iter().for_each(|parent| nodes[parent].2 = index as u32);
            let cut = (examples.len() as f32 >= 2.0 * LEAF).then(|| cutter.best(examples, &mut rng)).flatten();
            nodes.push(cut.map_or_else(Node::default, |(feature, bins)| Node(feature as u32, bins, 0)));
            if let Some((feature, bins)) = cut {
                let count = partition(examples, |example| cutter.table.is_in(example.row, feature, bins));
                let (left, right) = examples.split_at_mut(count);
                buds.extend([(right, Some(index)), (left, None)]);
            }
        }
        Self(nodes)
    }

    pub fn nodes(&self) -> usize {
        self.0.len()
    }

    /// The leaf that each project of `table` reaches.
    pub fn leaves(&self, table: &Table) -> Vec<u32> {
        let mut rows: Vec<u32> = (0..table.len() as u32).collect();
        let mut leaves = vec![0; rows.len()];
        let mut waiting = vec![(0, &mut rows[..])];
        while let Some((index, rows)) = waiting.pop() {
            let Node(feature, bins, other) = self.0[index as usize];
            if bins == 0 {
                rows.iter().for_each(|&row| leaves[row as usize] = index);
                continue;
            }
            let count = partition(rows, |row| table.is_in(row, feature as usize, bins));
            let (left, right) = rows.split_at_mut(count);
            waiting.extend([(other, right), (index + 1, left)].into_iter().filter(|(_, rows)| !rows.is_empty()));
        }
        leaves
    }

    /// Whether every cut reads one of so many `features`, and leads on to later nodes.
    pub fn is_sound(&self, features: usize) -> bool {
        let is_sound = |(index, &Node(feature, bins, other)): (usize, &Node)| {
            bins == 0 || ((feature as usize) < features && (index + 2..self.0.len()).contains(&(other as usize)))
        };
        !self.0.is_empty() && self.0.iter().enumerate().all(is_sound)
    }
}
