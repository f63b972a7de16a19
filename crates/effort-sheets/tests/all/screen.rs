//! The leak screen, on columns whose names say nothing.

use effort_core::Seed;
use effort_datasets::Portfolio;
use effort_sheets::{Roles, Sheet};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::{dataset, input_names};

/// A project's true figures, and a standard normal draw for a column's own noise.
struct Truth {
    size: f64,
    estimate: f64,
    rate: f64,
    months: f64,
    effort: f64,
    noise: f64,
}

type Formula = fn(&Truth) -> f64;

/// The columns that the screen removes from a history with these further columns.
fn removed(rows: usize, seed: u64, size_name: &str, columns: &[(&str, Formula)]) -> Vec<String> {
    let mut rng = Seed(seed).rng();
    let row = |_| {
        let [a, b, c, d, noise] = std::array::from_fn(|_| rng.sample::<f64, _>(StandardNormal));
        let size = (5.5 + a).exp().round();
        let effort = (size * (2.0 + 0.5 * b).exp()).round();
        let (estimate, months) = ((effort * (0.3 * c).exp()).round(), (effort.cbrt() * (0.3 * d).exp()).round());
        let truth = Truth {
            size,
            estimate,
            rate: [60.0, 85.0, 120.0][rng.random_range(0..3_u8) as usize],
            months,
            effort,
            noise,
        };
        let further = columns.iter().map(|(_, formula)| formula(&truth));
        [size, estimate, truth.rate, months, effort]
            .into_iter()
            .chain(further)
            .map(|value| format!("{value:.2}"))
            .collect::<Vec<_>>()
    };
    let headers = [size_name, "e", "r", "months", "hours"].into_iter().chain(columns.iter().map(|(name, _)| *name));
    Sheet::new("history", headers, (0..rows).map(row)).unwrap().history(&Roles::default()).unwrap().left_out
}

#[test]
fn what_is_computed_from_the_effort_goes_and_nothing_else() {
    let leaks: [(&str, Formula); 16] = [
        ("edited copy", |it| if it.noise < 0.8 { it.effort } else { it.estimate }),
        ("copy", |it| it.effort),
        ("multiple", |it| it.effort / 152.0),
        ("rounded multiple", |it| (it.effort / 8.0).round()),
        ("with an offset", |it| 95.0 * it.effort + 20_000.0),
        ("logarithm", |it| it.effort.ln()),
        ("near copy", |it| it.effort * (1.0 + 0.03 * it.noise)),
        ("with overheads", |it| it.effort * (1.0 + it.noise.max(0.0))),
        ("delivery rate", |it| it.effort / it.size),
        ("productivity", |it| 152.0 * it.size / it.effort),
        ("near rate", |it| it.effort / it.size * (1.0 + 0.02 * it.noise)),
        ("cost", |it| it.effort * it.rate),
        ("overrun", |it| it.effort - it.estimate),
        ("overrun in percent", |it| 100.0 * (it.effort - it.estimate) / it.estimate),
        ("relative error", |it| 100.0 * (it.effort - it.estimate).abs() / it.effort),
        ("staff", |it| it.effort / it.months / 15.2),
    ];
    for (kind, formula) in leaks {
        for (rows, size_name) in [(30, "points"), (200, "points"), (200, "s")] {
            assert_eq!(
                removed(rows, 1, size_name, &[("x", formula)]),
                ["x"],
                "{kind}, {rows} rows, size `{size_name}`"
            );
        }
    }
}

#[test]
fn phases_and_bands_go() {
    let phases: [(&str, Formula); 3] = [
        ("x", |it| it.effort * 0.5 / (1.0 + it.noise.exp())),
        ("y", |it| it.effort * it.rate / 400.0),
        ("z", |it| it.effort * (1.0 - 0.5 / (1.0 + it.noise.exp()) - it.rate / 400.0)),
    ];
    assert_eq!(removed(40, 2, "points", &phases), ["x", "y", "z"]);
    assert_eq!(removed(60, 2, "points", &[("x", |it| it.effort.log(5.0).floor())]), ["x"]);
}

#[test]
fn a_name_saves_a_close_estimate_but_not_a_copy() {
    let close: Formula = |it| it.effort * (1.0 + 0.03 * it.noise);
    assert!(removed(40, 3, "points", &[("estimate", close), ("kloc", |it| it.effort.powf(0.9))]).is_empty());
    assert_eq!(
        removed(40, 3, "points", &[("estimate", |it| it.effort), ("ucp", |it| it.effort / 20.0)]),
        ["estimate", "ucp"]
    );
    assert_eq!(removed(40, 3, "points", &[("xyz_fp", |it| it.effort / it.size)]), ["xyz_fp"]);
}

#[test]
fn honest_columns_stay() {
    let honest: [(&str, Formula); 2] = [("x", |it| it.size * (0.1 * it.noise).exp()), ("y", |it| it.noise.exp())];
    for seed in 0..20 {
        for rows in [5, 8, 15, 40] {
            assert_eq!(removed(rows, seed, "points", &honest), [""; 0], "{rows} rows, seed {seed}");
        }
    }
    for portfolio in Portfolio::ALL {
        let written = portfolio.generate(50, Seed(4)).unwrap().to_csv().unwrap();
        assert_eq!(dataset(written).unwrap().left_out, [""; 0], "{portfolio:?}");
    }
}

#[test]
fn names_show_what_was_measured_afterwards() {
    let stay = [
        "team size",
        "real-time",
        "front end",
        "estimated cost",
        "hourly rate",
        "planned months",
        "number of screens",
        "performance requirements",
        "experience (months)",
    ];
    let go = [
        "final_loc",
        "Actual cost",
        "test hours",
        "bugsFound",
        "hours/FP",
        "estimate error",
        "YearEnd",
        "ticket no",
        "client_id",
        "on time",
    ];
    let headers = || stay.iter().chain(&go).chain(&["effort"]);
    let sheet = Sheet::new("plan", headers(), ["7", "3"].map(|cell| headers().map(move |_| cell))).unwrap();
    assert_eq!(input_names(&sheet.history(&Roles::default()).unwrap()), stay);
}
