//! Small synthetic histories, ordinary and degenerate.

use rand::RngExt;

use crate::{Column, EffortUnit, Inputs, Projects, Rating, Role, Seed, SizeUnit, Values};

/// The COCOMO ratings that a [`sample`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ratings {
    /// None: it has function points, a team size, a rating, a language and a duration.
    None,
    /// The mode and 15 drivers of COCOMO 81.
    Cocomo81,
    /// The 5 scale factors and 17 drivers of COCOMO II.
    Cocomo2,
}

const VALID: &str = "a sample is well formed";

/// `count` synthetic projects whose effort is a noisy power of their size.
///
/// ```
/// use effort_core::{Seed, conformance::{Ratings, sample}};
/// assert_eq!(sample(Ratings::Cocomo2, 30, Seed(1)).inputs().columns().len(), 23);
/// ```
pub fn sample(ratings: Ratings, count: usize, seed: Seed) -> Projects {
    let mut rng = seed.rng();
    let mut draw = |low: f64, high: f64| -> Vec<f64> { (0..count).map(|_| rng.random_range(low..high)).collect() };
    let sizes: Vec<f64> = draw(1.0, 5.5).into_iter().map(f64::exp).collect();
    let (drivers, labels, unit): (&str, &[&str], _) = match ratings {
        Ratings::None => ("complexity", &["language", "C", "Java", "COBOL"], SizeUnit::FunctionPoints),
        Ratings::Cocomo81 => (
            "rely data cplx time stor virt turn acap aexp pcap vexp lexp modp tool sced",
            &["mode", "organic", "semidetached", "embedded"],
            SizeUnit::Kloc,
        ),
        Ratings::Cocomo2 => (
            "prec flex resl team pmat rely data cplx ruse docu time stor pvol acap pcap pcon apex plex ltex tool site sced",
            &[],
            SizeUnit::Kloc,
        ),
    };
    let mut columns = vec![Column::size("size", sizes.clone()).in_unit(unit)];
    // Every driver defines these three ratings, but for two that end at high.
    let rating = |step: f64| [Rating::Nominal, Rating::High, Rating::VeryHigh][step as usize];
    let top = |name| if matches!(name, "vexp" | "lexp") { 2.0 } else { 2.3 };
    columns.extend(drivers.split(' ').map(|name| Column::ratings(name, draw(0.0, top(name)).into_iter().map(rating))));
    if let [name, levels @ ..] = labels {
        columns.push(Column::categories(*name, draw(0.0, 3.0).into_iter().map(|level| levels[level as usize])));
    }
    if ratings == Ratings::None {
        columns.push(Column::numbers("team", draw(2.0, 12.0).into_iter().map(f64::round)));
    }
    let noise = draw(-0.3, 0.3);
    let step = |row| columns[1].number(row).unwrap_or_default();
    let effort: Vec<f64> = (0..count).map(|i| 3.0 * sizes[i].powf(1.05) * (0.3 * step(i) + noise[i]).exp()).collect();
    let duration: Vec<f64> = effort.iter().zip(draw(2.0, 3.0)).map(|(effort, c)| c * effort.powf(0.35)).collect();
    let projects = Projects::new(Inputs::new(columns).expect(VALID), effort).expect(VALID).in_unit(EffortUnit::Months);
    if ratings == Ratings::None { projects.with_duration(duration).expect(VALID) } else { projects }
}

fn changed(inputs: &Inputs, change: impl FnMut(&Column) -> Column) -> Inputs {
    inputs.with_columns(inputs.columns().iter().map(change)).expect(VALID)
}

pub(super) fn reversed(inputs: &Inputs) -> Inputs {
    inputs.with_columns(inputs.columns().iter().rev().cloned()).expect(VALID)
}

/// The history in another unit of effort, and the factor to it.
pub(super) fn in_another_unit(history: &Projects) -> (Projects, f64) {
    let (unit, factor) = match history.effort_unit().and_then(EffortUnit::hours) {
        None => (history.effort_unit(), 152.0),
        Some(8.0) => (Some(EffortUnit::Hours), 8.0),
        Some(hours) => (Some(EffortUnit::Days), hours / 8.0),
    };
    (history.with_effort(history.effort().iter().map(|effort| effort * factor)).expect(VALID).in_unit(unit), factor)
}

/// Projects a thousand times larger or smaller, in a category never seen. COCOMO's modes are a closed list, and stay.
pub(super) fn far_off(inputs: &Inputs) -> Inputs {
    changed(inputs, |column| match column.values {
        Values::Category(_) if column.name != "mode" => Column::categories(&column.name, vec!["new"; column.len()]),
        Values::Number(ref cells) if matches!(column.role, Role::Size(_)) => {
            let cells = cells.iter().zip([1e3, 1e-3].iter().cycle()).map(|(cell, factor)| cell.map(|v| v * factor));
            Column::numbers(&column.name, cells).with_role(column.role)
        }
        _ => column.clone(),
    })
}

/// Blanks one cell in every `period` of each column but the size, without which some models rightly refuse.
pub(super) fn with_gaps(inputs: &Inputs, period: usize) -> Inputs {
    fn blank<T>(cells: &mut [Option<T>], first: usize, period: usize) {
        cells.iter_mut().skip(first % period).step_by(period).for_each(|cell| *cell = None);
    }
    let mut first = 0;
    changed(inputs, |column| {
        let mut column = column.clone();
        first += 1;
        match &mut column.values {
            _ if matches!(column.role, Role::Size(_)) => {}
            Values::Number(cells) | Values::Date(cells) => blank(cells, first, period),
            Values::Rating(cells) => blank(cells, first, period),
            Values::Category(cells) | Values::Text(cells) => blank(cells, first, period),
            Values::Tags(cells) => blank(cells, first, period),
        }
        column
    })
}

fn widened(inputs: &Inputs) -> Inputs {
    let noise = |column: usize| (0..inputs.len()).map(move |row| ((row * 7 + column * 13) % 11) as f64);
    let extra = (0..12).map(|column| Column::numbers(format!("extra{column}"), noise(column)));
    inputs.with_columns(inputs.columns().iter().cloned().chain(extra)).expect(VALID)
}

/// `inputs` with any columns that a degenerate history added.
pub(super) fn matching(inputs: &Inputs, history: &Inputs) -> Inputs {
    if history.columns().len() > inputs.columns().len() { widened(inputs) } else { inputs.clone() }
}

pub(super) fn degenerate(history: &Projects) -> Vec<(&'static str, Projects)> {
    let few = history.select(&[0, 1, 2, 3, 4, 5]);
    let with_inputs = |projects: &Projects, inputs| projects.with_inputs(inputs).expect(VALID);
    let mut cases = vec![
        ("no projects", history.select(&[])),
        ("one project", history.select(&[0])),
        ("two projects", history.select(&[0, 1])),
        ("three projects", history.select(&[0, 1, 2])),
        ("one project repeated", history.select(&[0; 8])),
        ("two projects repeated", history.select(&[0, 1, 0, 1, 0, 1, 0, 1])),
        ("more columns than rows", with_inputs(&few, widened(few.inputs()))),
        ("inputs that do not vary", with_inputs(&few, few.inputs().select(&[0; 6]))),
        ("no inputs", with_inputs(&few, Inputs::blank(6))),
        ("no marked size", with_inputs(&few, changed(few.inputs(), |column| column.clone().with_role(Role::Input)))),
        ("an effort that does not vary", few.with_effort([7.0; 6]).expect(VALID)),
        ("one group", few.clone().with_groups([0; 6]).expect(VALID)),
        ("missing cells", with_inputs(history, with_gaps(history.inputs(), 3))),
        ("empty columns", with_inputs(&few, with_gaps(few.inputs(), 1))),
    ];
    if history.duration().is_some() {
        let durations = [Some(3.0), None, Some(5.0), None, None, Some(4.0)];
        cases.push(("missing durations", few.clone().with_duration(durations).expect(VALID)));
        cases.push(("a duration that does not vary", few.with_duration([2.0; 6]).expect(VALID)));
    }
    cases
}
