//! Texts as the numbers of their tokens, and the counts of the rows that have each word and pair.

use super::tokens::for_each_token;
use crate::{Column, label_key};

/// Pairs are taken among this many tokens at the start of a text.
const PAIRED_TOKENS: usize = 300;
/// The number of no word.
pub(super) const NONE: u32 = u32::MAX;

/// A token or tag by its number, with that of the token which it makes a pair with.
#[derive(Clone, Copy)]
pub(super) struct Token {
    pub previous: u32,
    pub word: u32,
}

/// The tokens of each row, one row after another.
pub(super) struct Corpus {
    starts: Vec<usize>,
    tokens: Vec<Token>,
}

/// The number of rows in which something has been met. Rows must come in order.
#[derive(Clone, Copy, Default)]
struct Tally {
    rows: u32,
    /// The last of them, counted from 1.
    last: u32,
}

impl Tally {
    fn meet(&mut self, row: u32) {
        *self = Self { rows: self.rows + u32::from(self.last != row + 1), last: row + 1 };
    }
}

impl Corpus {
    /// Reads `count` rows of text or tags. `number_of` gives [`NONE`] for an unknown word.
    pub fn read(columns: &[&Column], count: usize, mut number_of: impl FnMut(&str) -> u32) -> Self {
        let (mut starts, mut tokens) = (vec![0], Vec::new());
        for row in 0..count {
            for column in columns {
                let tags = column.tags_of(row).iter();
                tokens.extend(tags.map(|tag| Token { previous: NONE, word: number_of(&label_key(tag)) }));
                let (mut previous, first) = (NONE, tokens.len());
                for_each_token(column.words(row).unwrap_or_default(), |token| {
                    let word = number_of(token);
                    tokens.push(Token { previous, word });
                    previous = if tokens.len() - first < PAIRED_TOKENS { word } else { NONE };
                });
            }
            starts.push(tokens.len());
        }
        Self { starts, tokens }
    }

    pub fn rows(&self) -> impl Iterator<Item = (u32, &[Token])> {
        (0..).zip(self.starts.array_windows().map(|&[start, end]| &self.tokens[start..end]))
    }

    /// The rows that have each of `words` words, all of which must be known.
    pub fn word_counts(&self, words: usize) -> Vec<u32> {
        let mut tallies = vec![Tally::default(); words];
        for (row, tokens) in self.rows() {
            tokens.iter().for_each(|token| tallies[token.word as usize].meet(row));
        }
        tallies.into_iter().map(|tally| tally.rows).collect()
    }

    /// The pairs that two or more rows have, each with the number of those rows.
    ///
    /// Most pairs are met once, and a hash table of them all would outgrow the cache. So they are sorted by their first
    /// word, and each first word's followers are tallied in turn.
    pub fn shared_pairs(&self, words: usize) -> Vec<(Token, u32)> {
        let is_pair = |token: &&Token| token.previous != NONE;
        let mut starts = vec![0; words + 1];
        self.tokens.iter().filter(is_pair).for_each(|token| starts[token.previous as usize + 1] += 1);
        (0..words).for_each(|word| starts[word + 1] += starts[word]);
        let (mut next, mut followers) = (starts.clone(), vec![(0, 0); starts[words]]);
        for (row, tokens) in self.rows() {
            for token in tokens.iter().filter(is_pair) {
                followers[next[token.previous as usize]] = (row, token.word);
                next[token.previous as usize] += 1;
            }
        }

        let (mut tallies, mut pairs) = (vec![Tally::default(); words], Vec::new());
        for (previous, bounds) in (0..).zip(starts.windows(2)) {
            let followers = &followers[bounds[0]..bounds[1]];
            followers.iter().for_each(|&(row, word)| tallies[word as usize].meet(row));
            for &(_, word) in followers {
                let Tally { rows, .. } = std::mem::take(&mut tallies[word as usize]);
                pairs.extend((rows > 1).then_some((Token { previous, word }, rows)));
            }
        }
        pairs
    }

    /// Gives each word its number among `numbers`.
    pub fn renumber(&mut self, numbers: &[u32]) {
        let number = |word: u32| numbers.get(word as usize).copied().unwrap_or(NONE);
        for token in &mut self.tokens {
            *token = Token { previous: number(token.previous), word: number(token.word) };
        }
    }
}
