//! COCOMO as a back-propagation network.

mod printed;
mod split;
mod tables;
#[cfg(test)]
mod tests;

use effort_cocomo::{Cocomo, CocomoNet, Form, Variant};
use effort_core::{Catalogue, Error, Projects, Seed, SizeUnit, Split, exhibit::Exhibit};
use effort_datasets::Dataset;
use effort_study::{Folding, Plan, Results, Task, Work};
use printed::Printed;
use split::Holdout;

use crate::{Protocol, PublishedRun, PublishedSplit, Reproduction, Request, Result, contestant::Contestant};

/// The entries that stand for the paper's COCOMO and for its network.
const PAPERS_MODELS: [&str; 2] = ["cocomo2-earlier", "cocomo-net-printed-earlier"];
/// The variant of COCOMO that reads a size in lines as thousands of lines.
const MISREAD: &str = "lines as KLOC";

const NOTES: [&str; 4] = [
    "The paper is \"A Simple Neural Network Approach to Software Cost Estimation\", Global Journal of Computer Science and \
     Technology, volume 13, issue 1, 2013.",
    "The variant `printed` follows its equations: sigmoid units and the delta rule, with ln effort scaled to [0, 1]. \
     `consistent` has linear units, so that it starts as COCOMO. `earlier` takes the paper's table of multipliers in the \
     place of II.2000's. The printed figures stand beside `cocomo2 earlier` and `cocomo-net printed-earlier`.",
    "As published there is one 80:20 split, which tests the projects that the paper names and fills up at random. \
     Leak-free figures are of every project, held out in ten repeats of five folds; a project's is the mean of its ten. \
     The constants of COCOMO were fitted to the projects of cocomo81-dem, so there neither column is held out.",
    "The printed MMREs of 4% to 6% are out of reach: the paper's own COCOMO errors do not follow from these files \
     either. Its COCOMO estimates for cocomo-sdr are hundreds of times too large, as if lines were taken for \
     thousands of lines: the variant `lines as KLOC` does that, and errs by a like order.",
];

pub(crate) struct CocomoNetwork;

fn datasets(request: &Request) -> Result<Vec<Dataset>> {
    request.datasets(&printed::TABLES.map(|printed| printed.dataset))
}

fn contestants(request: &Request) -> Result<Vec<Contestant>> {
    let catalogue: Catalogue = effort_cocomo::entries().into_iter().collect();
    let named = |name| catalogue.get(name).cloned().map(Contestant::from);
    let (cocomo, network, earlier) = (named("cocomo2")?, named("cocomo-net")?, Variant::EarlierPostArchitecture);
    let as_printed = CocomoNet::default().form(Form::Printed);
    let mut contestants = vec![
        cocomo.varied("earlier", Cocomo::new(earlier)),
        network.varied("printed-earlier", as_printed.clone().variant(earlier)),
        network.varied("printed", as_printed),
        network.varied("consistent-earlier", CocomoNet::default().variant(earlier)),
        network.labelled("consistent"),
        cocomo,
        named("cocomo-calibrated")?,
    ];
    if !request.data.is_empty() {
        contestants.push(named("cocomo81")?);
    }
    contestants.extend(Contestant::baselines());
    contestants.retain(|contestant| request.wants_model(&contestant.model));
    Ok(contestants)
}

/// The contestant's estimates of the test projects as `read` presents them, unless it does not apply.
fn follow(
    contestant: &Contestant,
    dataset: &str,
    holdout: &Holdout,
    seed: Seed,
    read: fn(&Projects) -> effort_core::Result<Projects>,
) -> Result<Option<PublishedRun>> {
    let model = match contestant.entry.fit(&holdout.train, seed) {
        Err(Error::NotApplicable(_)) => return Ok(None),
        model => model?,
    };
    let mut run = contestant.run(dataset, "testing", &holdout.train.select(&[]), Vec::new());
    for test in &holdout.tests {
        run.rows.extend(test.inputs().rows());
        run.actual.extend(test.effort());
        run.predicted.extend(model.predict(read(test)?.inputs())?.effort);
    }
    Ok(Some(run))
}

/// The projects with their size taken for thousands of lines, whatever it is in.
fn misread(projects: &Projects) -> effort_core::Result<Projects> {
    let inputs = projects.inputs();
    let size = inputs.size().map(|size| size.clone().in_unit(SizeUnit::Kloc));
    let others = inputs.columns().iter().filter(|column| inputs.size() != Some(column)).cloned();
    projects.with_inputs(inputs.with_columns(others.chain(size))?)
}

impl Protocol for CocomoNetwork {
    fn title(&self) -> &'static str {
        "COCOMO as a back-propagation network"
    }

    fn plan(&self, request: &Request) -> Result<Plan> {
        let folding = Folding::Split(Split::KFold { folds: 5, repeats: 10 });
        let task = |dataset: &Dataset| Task::of(dataset, &folding, request.seed);
        let tasks = datasets(request)?.iter().map(task).collect::<effort_study::Result<Vec<_>>>()?;
        Ok(Plan::new(tasks, contestants(request)?.into_iter().map(|own| own.entry).collect(), request.seed))
    }

    fn reproduce(&self, request: &Request, leak_free: &Results, _: &Work) -> Result<Reproduction> {
        let (contestants, mut reproduction) = (contestants(request)?, Reproduction::default());
        for dataset in datasets(request)? {
            let is_its = |printed: &&Printed| dataset.manifest.is_some_and(|manifest| manifest.name == printed.dataset);
            let (name, printed) = (&dataset.name, printed::TABLES.iter().find(is_its));
            let holdout = Holdout::new(&dataset, printed, &request.store, request.seed)?;
            for contestant in &contestants {
                let Some(run) = follow(contestant, name, &holdout, request.seed, |test| Ok(test.clone()))? else {
                    continue;
                };
                let column = PAPERS_MODELS.iter().position(|&entry| entry == contestant.entry.name);
                let trial = leak_free.trial(name, &contestant.entry.name);
                let scored = tables::Scored { contestant, holdout: &holdout, printed, column, trial };
                reproduction.rows.extend(scored.rows(&run));
                reproduction.predictions.push(run);
                if column == Some(0) && printed.is_some() && holdout.train.inputs().size_unit() == Some(SizeUnit::Lines)
                {
                    let contestant = &contestant.clone().labelled(MISREAD);
                    let run = follow(contestant, name, &holdout, request.seed, misread)?;
                    let scored = tables::Scored { contestant, trial: None, ..scored };
                    reproduction.rows.extend(run.iter().flat_map(|run| scored.rows(run)));
                    reproduction.predictions.extend(run);
                }
            }
            let train = holdout.train.inputs().rows().to_vec();
            let test = holdout.tests[0].inputs().rows().to_vec();
            reproduction.splits.push(PublishedSplit { dataset: name.clone(), variant: String::new(), train, test });
        }
        let notes = NOTES.map(|note| Exhibit::Text(note.to_owned())).into();
        Ok(reproduction.presented(notes, &tables::TITLES, Vec::new()))
    }
}
