//! Synthetic tickets, with words and story points.

use rand::{RngExt, seq::IndexedRandom};

use crate::{Clock, Column, Inputs, Projects, Seed, Target};

const SCALE: [f64; 6] = [1.0, 2.0, 3.0, 5.0, 8.0, 13.0];
/// What a title starts with, for each step of the scale.
const VERBS: [[&str; 2]; 6] = [
    ["Rename", "Reword"],
    ["Fix", "Tidy"],
    ["Update", "Document"],
    ["Add", "Extend"],
    ["Migrate", "Integrate"],
    ["Redesign", "Rewrite"],
];
const SYLLABLES: [&str; 12] = ["ba", "do", "fi", "ka", "lu", "me", "no", "pi", "ra", "so", "tu", "ve"];

/// `count` synthetic tickets in order of time, with a key, a title, a description, a type and labels. Their points
/// follow the first word of the title, give or take a step. The other words are invented, and say nothing.
///
/// ```
/// let history = effort_core::conformance::tickets(50, effort_core::Seed(1));
/// assert_eq!((history.len(), history.target()), (50, effort_core::Target::StoryPoints));
/// ```
pub fn tickets(count: usize, seed: Seed) -> Projects {
    const VALID: &str = "a sample is well formed";
    let mut rng = seed.rng();
    let (mut titles, mut descriptions, mut points) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..count {
        let step = rng.random_range(0..SCALE.len());
        let verb = VERBS[step][rng.random_range(0..2)];
        titles.push(format!("{verb} {}", invented(&mut rng, 3..8)));
        descriptions.push(invented(&mut rng, 0..150));
        points.push(SCALE[(step + rng.random_range(0..=1) + rng.random_range(0..=1)).clamp(1, SCALE.len()) - 1]);
    }
    let types = Vec::from_iter((0..count).filter_map(|_| ["bug", "story", "task"].choose(&mut rng)));
    let labels = (0..count).map(|_| Vec::from_iter(["api", "ui", "debt"].into_iter().filter(|_| rng.random_bool(0.3))));
    let columns = [
        Column::texts("title", &titles),
        Column::texts("description", descriptions),
        Column::categories("type", types),
        Column::tags("labels", labels),
    ];
    let inputs = Inputs::new(columns)
        .and_then(|inputs| inputs.with_names(titles))
        .and_then(|inputs| inputs.with_keys((1..=count).map(|number| format!("AB-{number}"))))
        .and_then(|inputs| inputs.with_times((0..count).map(|place| place as f64), Clock::Order));
    Projects::new(inputs.expect(VALID), points).expect(VALID).with_target(Target::StoryPoints)
}

/// Words whose frequencies fall with their rank among 20,000, as those of a language do.
fn invented(rng: &mut impl RngExt, lengths: std::ops::Range<usize>) -> String {
    let mut text = String::new();
    for _ in 0..rng.random_range(lengths) {
        let mut rank = 20_000f64.powf(rng.random()) as usize;
        while rank > 0 {
            text.push_str(SYLLABLES[rank % SYLLABLES.len()]);
            rank /= SYLLABLES.len();
        }
        text.push(' ');
    }
    text
}
