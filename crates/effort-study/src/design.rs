//! The design of a study: how its datasets become tasks.

use effort_core::Seed;
use effort_datasets::{Dataset, Defaults, Roles, Store, Suite};

use crate::{Error, Folding, Result, Task, Window, points};

/// The most cells that the copies of one dataset may come to, when each lacks one input.
const MAX_CELLS: usize = 50_000_000;
/// The fewest projects that a fold may train on. A group counts as one.
pub(crate) const MIN_HISTORY: usize = 3;
/// The first size of a learning curve that names none.
const SHORTEST_HISTORY: usize = 10;

/// How the projects are parted into training and test rows, and what else is tried on the same test rows.
///
/// Each dataset gives one main task, on which the models are ranked. Every other setting adds variations of that task,
/// which are fitted, saved and sharded like any task, and compared with it.
///
/// ```
/// use effort_study::Design;
/// let dataset = effort_datasets::Store::default().load("synthetic-function-points")?;
/// let design = Design { folding: Some("holdout:0.25x10".parse()?), learning_curve: Some(vec![10, 20]), ..Design::default() };
/// let tasks = design.tasks(&[dataset], effort_core::Seed(7))?;
/// assert_eq!(tasks.iter().map(|task| task.folds.len()).collect::<Vec<_>>(), [10, 10, 10]);
/// assert_eq!(tasks[2].history_size(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Design {
    /// The folds. Without any, they are five shuffled ones; but the public sets of story points are fitted on their
    /// first 80% and tested on the rest, as is usual for them, with a fit of the first 60% and refitting as variations.
    pub folding: Option<Folding>,
    /// A dataset to train on, in the place of folds: each dataset is then tested whole.
    pub train_on: Option<Dataset>,
    /// The numbers of training projects to try too. An empty list stands for 10, 20, 40 and so on. A size is passed over
    /// on a dataset that is too small for it.
    pub learning_curve: Option<Vec<usize>>,
    /// Whether to try leaving out each input in turn.
    pub drop_each_input: bool,
    /// Another company's projects, to try training on in the place of each dataset's own.
    pub cross_company: Option<Dataset>,
}

impl Design {
    /// Each dataset's main task, followed by its variations. A design that the data cannot bear is refused.
    pub fn tasks(&self, datasets: &[Dataset], seed: Seed) -> Result<Vec<Task>> {
        self.check(datasets)?;
        let main: Vec<Task> = datasets.iter().map(|dataset| self.main(dataset, seed)).collect::<Result<_>>()?;
        main.iter().try_for_each(check_order)?;
        main.iter().try_for_each(check_history)?;
        let sizes = self.history_sizes(&main)?;
        let mut tasks = Vec::new();
        for (dataset, task) in datasets.iter().zip(main) {
            let shortest = task.shortest_history();
            let curve = sizes.iter().filter(|&&size| size <= shortest).map(|&size| task.with_history(size, seed));
            let is_usual = self.train_on.is_none() && self.folding.is_none() && points::is_public(dataset);
            let usual = if is_usual { points::variations(&task)?.into() } else { Vec::new() };
            let variations = [usual, curve.collect(), self.other_windows(&task)?, self.without_inputs(&task)?];
            let across = self.cross_company.as_ref().map(|other| task.across_companies(dataset, other)).transpose()?;
            tasks.push(task);
            tasks.extend(variations.into_iter().flatten().chain(across));
        }
        tasks.iter().filter(|task| !task.is_main()).try_for_each(check_history)?;
        Ok(tasks)
    }

    fn check(&self, datasets: &[Dataset]) -> Result<()> {
        if self.train_on.is_some() && (self.folding.is_some() || self.cross_company.is_some()) {
            let problem =
                "a study that trains on another dataset has no folds, and no fits of a company's own projects";
            return Err(Error::invalid(problem));
        }
        match &self.folding {
            Some(Folding::File(path)) if datasets.len() > 1 && !path.is_dir() => Err(Error::content(
                path,
                "this holds the folds of one dataset: study that one, or give a folder of such files",
            )),
            _ => Ok(()),
        }
    }

    fn main(&self, dataset: &Dataset, seed: Seed) -> Result<Task> {
        match (&self.train_on, &self.folding) {
            (Some(source), _) => Task::transfer(source, dataset),
            (None, Some(folding)) => Task::of(dataset, folding, seed),
            (None, None) if points::is_public(dataset) => points::main_task(dataset, seed),
            (None, None) => Task::of(dataset, &Folding::default(), seed),
        }
    }

    /// The sizes of the learning curve, ascending. At least one task can bear each.
    fn history_sizes(&self, main: &[Task]) -> Result<Vec<usize>> {
        let Some(mut sizes) = self.learning_curve.clone() else { return Ok(Vec::new()) };
        let history = main.iter().map(Task::shortest_history).max().unwrap_or(0);
        if sizes.is_empty() {
            let doubling = std::iter::successors(Some(SHORTEST_HISTORY), |size| Some(2 * size));
            sizes.extend(doubling.take_while(|&size| size < history || size == SHORTEST_HISTORY));
        }
        sizes.sort_unstable();
        sizes.dedup();
        match sizes.iter().find(|size| !(MIN_HISTORY..=history).contains(size)) {
            Some(&size) => Err(Error::HistorySize { size, history }),
            None => Ok(sizes),
        }
    }

    fn other_windows(&self, main: &Task) -> Result<Vec<Task>> {
        let Some(Folding::Windows(windows)) = &self.folding else { return Ok(Vec::new()) };
        let others = windows.lengths.iter().copied().filter(|&window| window != windows.first());
        let others: std::collections::BTreeSet<Window> = others.collect();
        others.into_iter().map(|window| main.with_window(windows, window)).collect()
    }

    fn without_inputs(&self, main: &Task) -> Result<Vec<Task>> {
        if !self.drop_each_input {
            return Ok(Vec::new());
        }
        let columns = main.projects.inputs().columns();
        let cells = main.projects.len().saturating_mul(columns.len().pow(2));
        effort_core::Error::unless_within(format_args!("cells in the copies of {}", main.name), cells, MAX_CELLS)?;
        columns.iter().map(|column| main.without(&column.name)).collect()
    }
}

/// Refuses a fold that has too little to learn from. All models would give about the same estimates, and seem equal.
fn check_history(task: &Task) -> Result<()> {
    let history = task.shortest_history();
    if history >= MIN_HISTORY {
        return Ok(());
    }
    let (name, unit) = (&task.name, if task.projects.groups().is_some() { "group" } else { "project" });
    let plural = if history == 1 { "" } else { "s" };
    Err(Error::invalid(format_args!(
        "{name}: a fold would train on only {history} {unit}{plural}, and a study needs at least {MIN_HISTORY}"
    )))
}

/// Refuses a split in time whose times are the values of a target.
fn check_order(task: &Task) -> Result<()> {
    let Some(times) = task.projects.times().filter(|_| task.is_in_time()) else { return Ok(()) };
    let is_order =
        |target| times.iter().enumerate().all(|(row, &time)| task.projects.outcome(target, row) == Some(time));
    match task.targets().find(|&target| is_order(target)) {
        Some(target) => Err(Error::invalid(format_args!(
            "{}: a split in time cannot go by the {target}, which is to be estimated: order it by when the projects started",
            task.name
        ))),
        None => Ok(()),
    }
}

/// The datasets of a study that names none: those of [`Suite::Projects`].
pub fn default_datasets(store: &Store, roles: &Roles, design: &Design) -> Result<(Vec<Dataset>, Vec<String>)> {
    if design.train_on.is_some() || design.cross_company.is_some() {
        return Err(Error::NoDatasets);
    }
    suite_datasets(Suite::Projects, store, roles, design)
}

/// The datasets of a suite, with what a reader must know of them: which public ones could not be had, or that none
/// could, so that these are synthetic.
pub fn suite_datasets(
    suite: Suite,
    store: &Store,
    roles: &Roles,
    design: &Design,
) -> Result<(Vec<Dataset>, Vec<String>)> {
    let Defaults { mut datasets, synthetic, missing } = store.suite(suite, roles).map_err(Box::new)?;
    let has_reference_folds = design.folding == Some(Folding::Reference);
    datasets.retain(|dataset| !(has_reference_folds && dataset.is_restatement()));
    if !synthetic {
        return Ok((datasets, missing.iter().map(|error| format!("A public dataset is left out: {error}.")).collect()));
    }
    let cause = missing.first().map_or_default(|error| format!(" The first reason: {error}."));
    if has_reference_folds {
        return Err(Error::invalid(format_args!("no dataset with reference folds can be had.{cause}")));
    }
    let notice = "No public dataset could be had, so this study runs on SYNTHETIC portfolios, and says nothing about real projects.";
    Ok((datasets, vec![format!("{notice}{cause}")]))
}
