//! Expected values are NumPy's and SciPy's on the same rows, or calculations by hand.

use approx::assert_relative_eq;
use effort_core::{
    Derivation, Entry,
    conformance::{self, Ratings, sample},
    exhibit::{Cell, Exhibit},
    prelude::*,
};
use effort_reduction::{Reducer, Reduction};

use super::{Stepwise, isbsg::IsbsgEquation};

/// ln effort = 1 + 0.8·ln size + 0.4·ln team + (0, 0.5 or -0.3 by language) + a little noise.
fn history() -> Projects {
    let column = |of: fn(usize) -> usize| (0..40).map(|row| of(row) as f64).collect::<Vec<_>>();
    let (size, team) = (column(|row| 10 + 7 * (row * 11 % 40)), column(|row| 1 + row * 7 % 9));
    let language = |row: usize| [("C", 0.0), ("C", 0.0), ("Ada", 0.5), ("Java", -0.3)][row % 4];
    let noise = |row: usize| 0.2 * ((row * row) as f64).sin();
    let effort = |i: usize| (1.0 + 0.8 * size[i].ln() + 0.4 * team[i].ln() + language(i).1 + noise(i)).exp();
    let columns = [
        Column::size("size", size.clone()),
        Column::numbers("team", team.clone()),
        Column::numbers("floor", column(|row| 1 + row * 5 % 13)),
        Column::categories("language", (0..40).map(|row| language(row).0)),
    ];
    Projects::new(Inputs::new(columns).unwrap(), (0..40).map(effort)).unwrap()
}

#[track_caller]
fn check(table: &Exhibit, expected: &[(&str, &[f64])]) {
    let Exhibit::Table(table) = table else { panic!("{table:?} is no table") };
    assert_eq!(table.rows.len(), expected.len(), "{table}");
    for (row, (name, figures)) in table.rows.iter().zip(expected) {
        assert_eq!(row[0].to_string(), *name);
        for (cell, figure) in row[1..].iter().zip(*figures) {
            match *cell {
                Cell::Number(value) => assert_relative_eq!(value, figure, max_relative = 1e-5, epsilon = 0.0),
                _ => assert_eq!(*cell, Cell::Count(*figure as usize)),
            }
        }
    }
}

#[test]
fn the_tables_agree_with_numpy() {
    let exhibits = Stepwise::default().fit(&history(), Seed(1)).unwrap().exhibits();
    let aic: [(&str, &[f64]); 3] = [
        ("size", &[1.0, 15.081090, -29.203034]),
        ("team", &[1.0, 2.893503, -88.391619]),
        ("language", &[2.0, 2.910533, -90.202496]),
    ];
    check(&exhibits[1], &aic);
    // With two degrees of freedom, P(F > f) = (1 + 2f / 35)^-17.5.
    let f: f64 = 2.9105329 / 2.0 / (0.6998616 / 35.0);
    let anova: [(&str, &[f64]); 4] = [
        ("size", &[1.0, 17.424257, 871.38513, 2.529896e-26]),
        ("team", &[1.0, 3.042469]),
        ("language", &[2.0, 2.910533, f, (1.0 + 2.0 * f / 35.0).powf(-17.5)]),
        ("residuals", &[35.0, 0.6998616]),
    ];
    check(&exhibits[2], &anova);
    let coefficients: [(&str, &[f64]); 5] = [
        ("constant", &[1.1495207, 0.1382214]),
        ("ln size", &[0.7650258, 0.02785684, 2.860840e-25]),
        ("language = Ada", &[0.4890894, 0.05483964, 1.550177e-10]),
        ("language = Java", &[-0.2568271, 0.05478467, 4.102624e-5]),
        ("ln team", &[0.3916809, 0.03256061, 5.463698e-14]),
    ];
    check(&exhibits[3], &coefficients);
}

#[test]
fn the_anova_removes_what_aic_kept() {
    // No term but the size has a p-value below 1e-20.
    let model = Stepwise::default().significance(1e-20).fit(&history(), Seed(1)).unwrap();
    assert_eq!(model.settings()[0].value, "size");
    assert_eq!(model.effort().fitted().unwrap().0.by_aic.len(), 3);
}

#[test]
fn the_reductions_are_the_regression_taken_apart() {
    let history = history();
    // The project at index 2 is in Ada, with size 164 and a team of 6.
    let reduced =
        |reduction| Reducer::fit(reduction, &history).unwrap().unwrap().apply(&history.inputs().select(&[2])).unwrap();
    let cells =
        |inputs: Inputs| Vec::from_iter(inputs.columns().iter().map(|c| (c.name.clone(), c.number(0).unwrap())));
    let base = (1.1495207 + 0.7650258 * 164f64.ln() + 0.3916809 * 6f64.ln()).exp();
    let ada = 0.4890894f64.exp();
    let cases: [(_, &[(&str, f64)]); 2] = [
        (Reduction::Coded, &[("size", 164.0), ("team", 6.0), ("language factor", ada)]),
        (Reduction::Sums, &[("base estimate", base), ("adjustment", ada)]),
    ];
    for (reduction, expected) in cases {
        let found = cells(reduced(reduction));
        assert_eq!(found.len(), expected.len());
        for ((name, value), expected) in found.iter().zip(expected) {
            assert_eq!(name, expected.0);
            assert_relative_eq!(*value, expected.1, max_relative = 1e-5);
        }
        conformance::check(&Entry::new("stepwise", "", Stepwise::default().reduction(reduction)));
    }
}

#[test]
fn the_isbsg_equation_is_the_papers() {
    let projects = Inputs::new([
        Column::numbers("Functional Size", [400.0, 100.0]),
        Column::numbers("ATS", [5.0, 2.0]),
        Column::categories("Language Type", ["4GL", "5GL"]),
        Column::categories("DP", ["PC", "MR"]),
        Column::categories("development_type", ["New Development", "Re-development"]),
        Column::categories("Development Techniques", ["Prototyping;Rapid Application Development", "Traditional"]),
    ])
    .unwrap();
    let model = IsbsgEquation::in_unit(EffortUnit::Days);
    let days = model.predict(&projects).unwrap().effort;
    // 4.24 + 3.35522 + 1.09442 - 0.85 - 0.46 + 0.29 - 0.23, and 4.24 + 2.57890 + 0.47134 - 0.40 - 0.12 + 0.56.
    assert_relative_eq!(days[0], 7.43964f64.exp() / 8.0, max_relative = 1e-5);
    assert_relative_eq!(days[1], 7.33024f64.exp() / 8.0, max_relative = 1e-5);
    let assumed = "Language Type is 5GL, which the equation lacks, and counts as 3GL";
    assert_eq!(model.reasons(&projects).unwrap(), [vec![], vec![assumed]]);
}

#[test]
fn the_isbsg_equation_conforms_where_it_applies() {
    let plain = sample(Ratings::None, 36, Seed(1));
    std::assert_matches!(IsbsgEquation {}.applies(&plain), Err(Error::NotApplicable(_)));
    let labels = |name, levels: [&'static str; 2]| Column::categories(name, (0..36).map(|row| levels[row % 2]));
    let added = [
        Column::numbers("ATS", (1..=36).map(f64::from)),
        labels("LT", ["3GL", "4GL"]),
        labels("DP", ["MF", "PC"]),
        labels("DT", ["Enhancement", "New Development"]),
    ];
    let inputs = plain.inputs().with_columns(plain.inputs().columns().iter().cloned().chain(added)).unwrap();
    conformance::check_on(&Entry::new("isbsg", "", IsbsgEquation {}), &plain.with_inputs(inputs).unwrap());
}
