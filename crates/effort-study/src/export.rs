//! A study as CSV: its predictions, and all that another program needs to predict the same folds.

use std::{fs, path::Path};

use effort_core::{Kind, Role, intervals::Level, same_name};
use effort_files::escape_formula;
use effort_files::write_whole;

use crate::{Error, Result, Results, Run, Task, Trial, file_stem};

/// Writes a CSV file whole or not at all. Pass a user's text through [`escape_formula`].
pub fn write_csv<Row: IntoIterator<Item: AsRef<[u8]>>>(
    path: &Path,
    header: impl IntoIterator<Item: AsRef<[u8]>>,
    rows: impl IntoIterator<Item = Row>,
) -> Result<()> {
    let write = || {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(header)?;
        rows.into_iter().try_for_each(|row| csv.write_record(row))?;
        write_whole(path, csv.into_inner().map_err(|error| error.into_error())?)
    };
    write().map_err(Error::at(path))
}

/// A number with every digit that it takes to read it back, or an empty cell.
pub fn number_cell(number: impl Into<Option<f64>>) -> String {
    number.into().filter(|number| number.is_finite()).map_or_default(|number| number.to_string())
}

/// The levels other than the study's at which any of `runs` has intervals.
pub(crate) fn other_levels(runs: &[&Run]) -> Vec<Level> {
    let bands = runs.iter().filter_map(|run| run.trial()).flat_map(|trial| &trial.other_intervals);
    let mut levels: Vec<Level> = bands.map(|band| band.level).collect();
    levels.sort_by(|a, b| a.share().total_cmp(&b.share()));
    levels.dedup();
    levels
}

/// Writes one prediction a line. Its bounds at each of `other_levels` are in columns such as `lower_90` and `upper_90`.
pub(crate) fn predictions(path: &Path, runs: &[&Run], other_levels: &[Level]) -> Result<()> {
    let fixed = ["dataset", "model", "repeat", "fold", "row", "target", "actual", "predicted", "lower", "upper"];
    let bounds = |level: &Level| ["lower", "upper"].map(|bound| format!("{bound}_{level}").replace('%', ""));
    let header = fixed.map(str::to_owned).into_iter().chain(other_levels.iter().flat_map(bounds));
    let line = |run: &Run, trial: &Trial, place: usize| {
        let prediction = &trial.predictions[place];
        let at = |level: &Level| trial.other_intervals.iter().find(|band| band.level == *level)?.intervals[place];
        let mut cells = vec![escape_formula(&run.dataset).into_owned(), escape_formula(&run.model).into_owned()];
        cells.extend([prediction.repeat, prediction.fold, prediction.row].map(|number| number.to_string()));
        cells.extend([
            prediction.target.to_string(),
            number_cell(prediction.actual),
            number_cell(prediction.predicted),
        ]);
        for interval in [prediction.interval].into_iter().chain(other_levels.iter().map(at)) {
            cells.extend([interval.map(|bounds| bounds.lower), interval.map(|bounds| bounds.upper)].map(number_cell));
        }
        cells
    };
    let trials = runs.iter().filter_map(|&run| Some((run, run.trial()?)));
    let rows = trials.flat_map(|(run, trial)| (0..trial.predictions.len()).map(move |place| line(run, trial, place)));
    write_csv(path, header, rows)
}

impl Results {
    /// Writes every prediction, one a line, with its interval at the study's level.
    pub fn write_predictions(&self, path: &Path) -> Result<()> {
        predictions(path, &Vec::from_iter(&self.runs), &[])
    }
}

/// Writes a folder for each task, and the index of them.
pub(crate) fn datasets(folder: &Path, tasks: &[Task]) -> Result<()> {
    for task in tasks {
        let folder = folder.join(file_stem(&task.name));
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        projects(&folder, task)?;
        folds(&folder.join("folds.csv"), task)?;
    }
    let rows = tasks.iter().map(|task| [escape_formula(&task.name).into_owned(), file_stem(&task.name)]);
    write_csv(&folder.join("index.csv"), ["dataset", "folder"], rows)
}

/// A column of a clean file.
struct Clean<'a> {
    name: String,
    kind: String,
    role: &'static str,
    cell: Box<dyn Fn(usize) -> String + 'a>,
}

impl<'a> Clean<'a> {
    /// A column that is no input, and is named after its role.
    fn beside(role: &'static str, number: impl Fn(usize) -> Option<f64> + 'a) -> Self {
        let cell = Box::new(move |index| number_cell(number(index)));
        Self { name: role.to_owned(), kind: Kind::Number.to_string(), role, cell }
    }
}

fn projects(folder: &Path, Task { projects, .. }: &Task) -> Result<()> {
    let inputs = projects.inputs();
    let mut columns: Vec<Clean> = [
        Some(Clean::beside("row", |index| Some(inputs.rows()[index] as f64))),
        Some(Clean::beside("effort", |index| Some(projects.effort()[index]))),
        projects.duration().map(|durations| Clean::beside("duration", |index| durations[index])),
        projects.expert().map(|estimates| Clean::beside("expert", |index| estimates[index])),
        projects.groups().map(|groups| Clean::beside("group", |index| Some((groups[index] + 1) as f64))),
    ]
    .into_iter()
    .flatten()
    .collect();
    for column in inputs.columns() {
        let mut name = escape_formula(&column.name).into_owned();
        while columns.iter().any(|other| same_name(&other.name, &name)) {
            name.push('_');
        }
        let cell = Box::new(|index| match column.kind() {
            Kind::Number | Kind::Rating => number_cell(column.number(index)),
            Kind::Category | Kind::Tags | Kind::Text | Kind::Date => {
                escape_formula(&column.text(index).unwrap_or_default()).into_owned()
            }
        });
        let role = if matches!(column.role, Role::Size(_)) { "size" } else { "input" };
        columns.push(Clean { name, kind: column.kind().to_string(), role, cell });
    }
    let described = columns.iter().map(|column| [column.name.as_str(), &column.kind, column.role]);
    write_csv(&folder.join("columns.csv"), ["column", "holds", "role"], described)?;
    let rows = (0..projects.len()).map(|index| columns.iter().map(move |column| (column.cell)(index)));
    write_csv(&folder.join("projects.csv"), columns.iter().map(|column| &column.name), rows)
}

/// Lists the test rows of each fold. Unless every fold trains on all the rest, it lists the training rows too.
fn folds(path: &Path, task: &Task) -> Result<()> {
    let plain = task.folds.iter().all(|fold| task.trains_on_rest(fold));
    let (sets, width) = if plain { (1, 3) } else { (2, 4) };
    let rows = task.projects.inputs().rows();
    let lines = task.folds.iter().flat_map(|fold| {
        [("test", &fold.test), ("train", &fold.train)].into_iter().take(sets).flat_map(move |(set, indices)| {
            let line = move |index: usize| [rows[index], fold.repeat, fold.fold].map(|number| number.to_string());
            indices.iter().map(move |&index| line(index).into_iter().chain([set.to_owned()]).take(width))
        })
    });
    write_csv(path, &["row", "repeat", "fold", "set"][..width], lines)
}
