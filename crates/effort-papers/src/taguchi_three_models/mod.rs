//! The overview of seven Taguchi designs, on COCOMO, COSMIC and use case points.

use effort_core::{
    exhibit::Exhibit,
    measures::Measure::{Mae, Mmre, Pearson, Pred25, Pred30, Pred50, R2, Sa, Spearman},
};
use effort_study::{Plan, Results, Work};
use effort_taguchi::Taguchi;

use crate::{
    Protocol, Reproduction, Request, Result, Row,
    presentation::percent,
    taguchi_bands::{self, Cuts, Experiment, Method, Named, Outcome, Rival, Use},
};

const BANDS: [&str; 3] = ["small", "medium", "large"];

const DESIGNS: [Named; 7] = [
    ("taguchi-l9", Taguchi::l9),
    ("taguchi-l18", Taguchi::l18),
    ("taguchi-l27", Taguchi::l27),
    ("taguchi-l36", Taguchi::l36),
    ("taguchi-l12", Taguchi::l12),
    ("taguchi-l16", Taguchi::l16),
    ("taguchi-l36-prime", Taguchi::l36_prime),
];

/// One of the paper's three models.
struct Approach {
    dataset: &'static str,
    usage: Use,
    /// The printed MMRE of its best design, in percent.
    mmre: f64,
    /// That design, if the paper names it.
    best: Option<&'static str>,
    /// Its designs, each with the printed PRED(30) and PRED(50).
    designs: &'static [(&'static str, [f64; 2])],
}

const APPROACHES: [Approach; 3] = [
    Approach {
        dataset: "nasa93",
        usage: Use::Split(&[("validation 1", "cocomo81"), ("validation 2", "nasa60")]),
        mmre: 43.3,
        best: None,
        designs: &[
            ("taguchi-l9", [35.1, 66.8]),
            ("taguchi-l18", [28.3, 58.2]),
            ("taguchi-l27", [31.2, 54.8]),
            ("taguchi-l36", [34.2, 57.4]),
        ],
    },
    Approach {
        dataset: "cosmic-teaser",
        usage: Use::Split(&[]),
        mmre: 28.8,
        best: None,
        designs: &[("taguchi-l12", [50.5, 81.2]), ("taguchi-l36-prime", [56.0, 87.0])],
    },
    Approach {
        dataset: "ucp71",
        usage: Use::Split(&[]),
        mmre: 7.5,
        best: Some("taguchi-l16"),
        designs: &[("taguchi-l16", [100.0, 100.0]), ("taguchi-l36-prime", [100.0, 100.0])],
    },
];

const TITLES: [(&str, &str); 5] = [
    ("text", "The printed figures: each approach's lowest MMRE, and PRED"),
    ("phases", "The mean MMRE over bands, in each phase"),
    ("bands", "MMRE in each band"),
    ("iterations", "Iterations, of which the paper reports fewer than 10, and 4 to 6 for use case points"),
    ("accuracy", "Accuracy over all test projects together"),
];

const NOTES: [&str; 4] = [
    "The paper is an overview of three models that train networks by orthogonal arrays: on COCOMO's inputs, on COSMIC's \
     and on use case points. Its tables are lost from the text that we have. What remains is an MMRE of 7.5% for L16 on \
     use case points, from which 28.8% and 43.3% follow by addition, and two columns of PRED. These name no phase, and \
     stand beside our testing phase. Where it names no design, we show the one with the lowest MMRE there.",
    "Its COCOMO projects are not published: nasa93 stands in. Its COSMIC counts are licensed: the 42 projects of \
     cosmic-teaser stand in, which have only the total size, so the networks take that and the inputs that add most to \
     it. For use case points ucp71 stands in, whose efforts vary so little that the median alone comes near 7.5%.",
    "The paper names three bands and no cuts, so each dataset is cut into thirds by actual effort. It describes its \
     target as a norm of the inputs; here the target is the recorded effort.",
    taguchi_bands::LEAK,
];

pub(crate) struct TaguchiThreeModels;

fn experiments(request: &Request) -> Result<Vec<Experiment>> {
    let own = APPROACHES.map(|approach| (approach.dataset, approach.usage));
    Experiment::all(request, &own, Cuts::Quantiles(BANDS.len()))
}

fn rivals(request: &Request) -> Result<Vec<Rival>> {
    let networks = DESIGNS.iter().map(|(name, estimator)| Rival::network(name, estimator()));
    let mut rivals = networks.chain(Rival::baselines().map(Ok)).collect::<Result<Vec<_>>>()?;
    rivals.retain(|rival| request.wants_model(&rival.contestant.model));
    Ok(rivals)
}

fn is_network(rival: &Rival) -> bool {
    matches!(rival.method, Method::Network(_))
}

impl Approach {
    fn pred(&self, rival: &Rival) -> Option<[f64; 2]> {
        self.designs.iter().find(|(name, _)| *name == rival.contestant.model).map(|(_, pred)| *pred)
    }

    /// The printed figures, beside the testing phase.
    fn rows(&self, outcomes: &[Outcome]) -> Vec<Row> {
        let tested = || outcomes.iter().filter(|outcome| outcome.phase.name == "testing");
        let mut means = tested().filter(|outcome| is_network(outcome.rival)).map(|outcome| outcome.mean("text"));
        let error = |row: &Row| row.as_published.unwrap_or(f64::INFINITY);
        let best = match self.best {
            Some(name) => means.find(|row| row.model == name),
            None => means.min_by(|a, b| error(a).total_cmp(&error(b))),
        };
        let mut rows = Vec::from_iter(best.map(|row| row.printed(percent(self.mmre))));
        for outcome in tested() {
            match self.pred(outcome.rival) {
                None => rows.push(outcome.mean("text")),
                Some(printed) => {
                    let row = |(measure, printed)| outcome.pooled("text", measure).printed(percent(printed));
                    rows.extend([Pred30, Pred50].into_iter().zip(printed).map(row));
                }
            }
        }
        rows
    }
}

fn details(outcome: &Outcome) -> Vec<Row> {
    let mut rows = vec![outcome.mean("phases")];
    if is_network(outcome.rival) {
        rows.extend([outcome.bands("bands", &BANDS), outcome.iterations("iterations", &BANDS)].concat());
    }
    if outcome.phase.name == "testing" {
        rows.extend([Mmre, Mae, Sa, Pred25, Pearson, Spearman, R2].map(|measure| outcome.pooled("accuracy", measure)));
    }
    rows
}

impl Protocol for TaguchiThreeModels {
    fn title(&self) -> &'static str {
        "Taguchi networks on COCOMO, COSMIC and use case points"
    }

    fn plan(&self, request: &Request) -> Result<Plan> {
        taguchi_bands::plan(&experiments(request)?, &rivals(request)?, request.seed)
    }

    fn reproduce(&self, request: &Request, leak_free: &Results, _: &Work) -> Result<Reproduction> {
        let mut notes: Vec<Exhibit> = NOTES.map(|note| Exhibit::Text(note.to_owned())).into();
        let (mut reproduction, mut charts) = (Reproduction::default(), Vec::new());
        for experiment in experiments(request)? {
            let approach = APPROACHES.iter().find(|own| experiment.is_papers && own.dataset == experiment.dataset.name);
            let mut rivals = rivals(request)?;
            rivals.retain(|rival| !is_network(rival) || approach.is_none_or(|own| own.pred(rival).is_some()));
            let outcomes = Outcome::all(&experiment, &rivals, leak_free, request.seed)?;
            reproduction.rows.extend(approach.into_iter().flat_map(|approach| approach.rows(&outcomes)));
            reproduction.rows.extend(outcomes.iter().flat_map(details));
            charts.extend(outcomes.iter().filter_map(|outcome| outcome.convergence(&BANDS)));
            reproduction.predictions.extend(outcomes.into_iter().map(|outcome| outcome.run));
            reproduction.splits.push(experiment.split());
            notes.extend(experiment.overlaps().map(Exhibit::Text));
        }
        Ok(reproduction.presented(notes, &TITLES, charts))
    }
}
