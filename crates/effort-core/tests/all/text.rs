//! Words and tags become features that are learned from the training rows alone.

use approx::assert_abs_diff_eq;
use effort_core::{
    Encoder, Kind, Recipe, Role, Scaling,
    conformance::tickets,
    linear::LinearFit,
    ndarray::{Array1, Array2, array},
    prelude::*,
    summary,
    text::{self, Response, SparseRows, Vocabulary, WordScore, ridge},
};
use rand::{RngExt, seq::SliceRandom};

#[test]
fn a_row_has_the_roots_of_its_terms_rarity_at_length_one() {
    let titles = Column::texts("title", ["fix login", "fix fix export", "fix login now", ""]);
    let (_, rows) = Vocabulary::fit(&[&titles]);
    // "fix" is in three of four rows; "login" and "fix login" are in two.
    let (fix, login) = (1.0 + (5f32 / 4.0).ln(), 1.0 + (5f32 / 3.0).ln());
    let squares: Vec<f32> = rows.row(0).iter().map(|(_, value)| value * value * (fix + 2.0 * login)).collect();
    assert_abs_diff_eq!(squares[..], [fix, login, login][..], epsilon = 1e-5);
    assert_eq!((rows.row(1), rows.row(3)), (&[(0, 1.0)][..], &[][..]));
}

#[test]
fn a_tag_is_one_term_and_one_indicator_however_it_is_spelt() {
    let tags = Column::tags("labels", [vec!["Tech debt", "tech DEBT"], vec!["tech debt", "ui"], vec![]]);
    assert_eq!(Vocabulary::fit(&[&tags]).1.row(0), [(0, 1.0)]);
    let history = Projects::new(Inputs::new([tags]).unwrap(), [1.0, 2.0, 3.0]).unwrap();
    assert_eq!(Encoder::fit_encode(Recipe::default(), &history).1, array![[1.0, 0.0], [1.0, 1.0], [0.0, 0.0]]);
    let (_, x) = Encoder::fit_encode(Recipe { scaling: Scaling::StandardAll, ..Recipe::default() }, &history);
    assert_abs_diff_eq!(x.column(0).std(0.0), 1.0, epsilon = 1e-12);
}

#[test]
fn ridge_is_least_squares_with_a_row_for_each_penalty() {
    let (count, width, penalty) = (200, 30, 1.5);
    let mut rng = Seed(3).rng();
    let mut x = SparseRows::new(width);
    (0..count).for_each(|_| x.push([(rng.random_range(0..10), 0.8), (rng.random_range(10..30), 0.6)]));
    let mut response = |_| Response {
        values: (0..count).map(|row| rng.random::<f32>() + x.row(row)[0].0 as f32 / 10.0).collect(),
        weights: (0..count).map(|_| rng.random_range(0..3) as f32 / 2.0).collect(),
    };
    let responses: Vec<Response> = (0..11).map(&mut response).collect();
    for (Response { values, weights }, line) in responses.iter().zip(ridge(&x, &responses, penalty)) {
        let mean = values.iter().zip(weights).map(|(y, weight)| y * weight).sum::<f32>() / weights.iter().sum::<f32>();
        let mut dense = Array2::zeros((count + width + 1, width + 1));
        for (row, cells) in x.rows().enumerate() {
            cells.iter().for_each(|&(feature, value)| dense[[row, feature as usize]] = f64::from(value));
            dense[[row, width]] = 0.3f64.sqrt();
        }
        let (mut scaled, mut y) = (dense.clone(), Array1::zeros(dense.nrows()));
        for row in 0..count {
            let root = f64::from(weights[row]).sqrt();
            scaled.row_mut(row).mapv_inplace(|value| value * root);
            y[row] = f64::from(values[row] - mean) * root;
        }
        (0..=width).for_each(|feature| scaled[[count + feature, feature]] = f64::from(penalty).sqrt());
        // With every row mirrored, the intercept of least squares is zero.
        let mirrored = effort_core::ndarray::concatenate![effort_core::ndarray::Axis(0), scaled, -&scaled];
        let y: Array1<f64> = y.iter().copied().chain(-&y).collect();
        let exact = LinearFit::least_squares(mirrored.view(), y.view()).unwrap();
        let exact = effort_core::Predictor::predict(&exact, dense.view());
        for (row, cells) in x.rows().enumerate() {
            assert_abs_diff_eq!(line.at(cells), f64::from(mean) + exact[[row, 0]], epsilon = 2e-3);
        }
    }
}

fn word_features(history: &Projects) -> usize {
    Encoder::fit(Recipe::default(), history).features().iter().filter(|feature| feature.kind() == Kind::Text).count()
}

#[test]
fn words_that_say_nothing_have_no_feature() {
    let history = tickets(200, Seed(1));
    assert!(word_features(&history) > 0);
    let shuffled = |seed| {
        let mut points = history.effort().to_vec();
        points.shuffle(&mut Seed(seed).rng());
        word_features(&history.with_effort(points).unwrap())
    };
    let kept: usize = (0..50).map(shuffled).sum();
    assert!(kept <= 10, "{kept} of 100 columns of noise were kept");
}

#[test]
fn words_that_only_repeat_an_estimate_have_no_feature() {
    let history = tickets(200, Seed(1));
    let mut rng = Seed(2).rng();
    let hours: Vec<f64> = history.effort().iter().map(|points| points * rng.random_range(0.8..1.25)).collect();
    let estimate = Column::numbers("estimate", history.effort().to_vec()).with_role(Role::Expert);
    let inputs = Inputs::new(history.inputs().columns().iter().cloned().chain([estimate])).unwrap();
    assert_eq!(word_features(&Projects::new(inputs, hours).unwrap()), 0);
}

#[test]
fn a_training_row_is_scored_as_a_new_row_would_be() {
    let (history, later) = (tickets(300, Seed(1)), tickets(2000, Seed(2)));
    let (encoder, x) = Encoder::fit_encode(Recipe::default(), &history);
    let title = encoder.features().iter().position(|feature| feature.label() == "words of title").unwrap();
    let fit = |x: &Array2<f64>, of: &Projects| summary::spearman(&x.column(title).to_vec(), of.effort());
    let (own, new) = (encoder.encode(history.inputs()).unwrap(), encoder.encode(later.inputs()).unwrap());
    assert_abs_diff_eq!(fit(&x, &history), fit(&new, &later), epsilon = 0.06);
    let flattery = |x| fit(x, &history) - fit(&new, &later);
    assert!(flattery(&own) > 2.0 * flattery(&x).abs(), "{} {}", flattery(&own), flattery(&x));

    let (feature, column) = (&encoder.features()[title], later.inputs().column("title").unwrap());
    assert_eq!(feature.from_user(feature.read(column, 5).unwrap()), new[[5, title]]);
}

#[test]
fn a_saved_score_is_the_same_and_an_edited_one_is_refused() {
    let history = tickets(100, Seed(1));
    let (score, _) = WordScore::fit(history.inputs(), history.effort(), &text::folds(&history)).unwrap();
    let saved = serde_json::to_value(&score).unwrap();
    assert_eq!(serde_json::from_value::<WordScore>(saved.clone()).unwrap(), score);
    for list in ["/line/multiples", "/words/all/counts", "/words/title/terms"] {
        let mut edited = saved.clone();
        edited.pointer_mut(list).unwrap().as_array_mut().unwrap().pop();
        assert!(serde_json::from_value::<WordScore>(edited).is_err(), "{list}");
    }
}
