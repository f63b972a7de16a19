//! What trackers call things. Each has a file in the crate's `trackers` folder.

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;

use super::{Stage, Words};
use crate::ShortUnit;

/// The first holds for every sheet.
const FILES: [&str; 9] = [
    include_str!("../../trackers/any.toml"),
    include_str!("../../trackers/jira.toml"),
    include_str!("../../trackers/azure-devops.toml"),
    include_str!("../../trackers/gitlab.toml"),
    include_str!("../../trackers/github.toml"),
    include_str!("../../trackers/linear.toml"),
    include_str!("../../trackers/redmine.toml"),
    include_str!("../../trackers/clickup.toml"),
    include_str!("../../trackers/time-trackers.toml"),
];

static TRACKERS: LazyLock<Vec<Tracker>> = LazyLock::new(|| FILES.into_iter().map(Tracker::parse).collect());

/// What a column is for, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Meaning {
    /// What people call a ticket by, such as `AB-12`.
    Key,
    /// What the tracker's database calls it by.
    Id,
    Title,
    /// A task's name, which may be a word or a sentence.
    Task,
    Description,
    Status,
    /// To do, in progress or done, whatever the team calls its statuses.
    StatusCategory,
    Resolution,
    /// A percentage or a tick. Under the same names, dates say when the work was finished.
    Progress,
    Created,
    Started,
    /// When the work was in fact finished.
    Resolved,
    /// When it ended, or is to end.
    Ended,
    /// The last day on which time was logged, which does not show that the work is over.
    LastEntry,
    Cancelled,
    /// The day of a time entry.
    Day,
    Effort,
    /// The effort of a ticket and its children together.
    RollUp,
    Estimate,
    Points,
    Parent,
    Epic,
    Release,
    Rank,
    Person,
    Tags,
    /// What the tracker writes as the work goes on.
    Bookkeeping,
}

/// One tracker's vocabulary.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Tracker {
    pub(crate) name: String,
    /// Columns of which any shows that a file is its export.
    #[serde(default)]
    signs: Vec<String>,
    /// How many of them it takes, if more than one.
    #[serde(default)]
    min_signs: usize,
    /// The unit of its logged time, if that is less than an hour.
    pub(crate) unit: Option<ShortUnit>,
    /// Whether it logs time in hours.
    #[serde(default)]
    pub(crate) in_hours: bool,
    /// What it writes before the name of a custom field, which then stands in brackets.
    #[serde(default)]
    wrappers: Vec<String>,
    columns: HashMap<Meaning, Vec<String>>,
    #[serde(default)]
    pub(super) statuses: HashMap<Stage, Vec<String>>,
    #[serde(skip)]
    meanings: HashMap<String, Meaning>,
}

impl Tracker {
    fn parse(file: &str) -> Self {
        let mut tracker: Self = toml::from_str(file).expect("every test reads the trackers' files");
        for (&meaning, names) in &tracker.columns {
            tracker.meanings.extend(names.iter().map(|name| (Words::of(name).phrase(), meaning)));
        }
        tracker.signs = tracker.signs.iter().map(|name| Words::of(name).phrase()).collect();
        tracker
    }

    pub(super) fn all() -> &'static [Self] {
        &TRACKERS
    }

    /// The tracker with the most signs among these names, and what each name means.
    pub(crate) fn recognise(names: &[&Words]) -> (Option<&'static Self>, Vec<Option<Meaning>>) {
        let phrases: Vec<String> = names.iter().map(|words| words.phrase()).collect();
        let signs = |tracker: &&Self| tracker.signs.iter().filter(|sign| phrases.contains(sign)).count();
        let tracker =
            Self::all().iter().rev().filter(|tracker| signs(tracker) >= tracker.min_signs.max(1)).max_by_key(signs);
        let look_up =
            |phrase: &str| tracker.into_iter().chain(&Self::all()[..1]).find_map(|it| it.meanings.get(phrase));
        let meaning = |(words, phrase): (&&Words, &String)| {
            let timed = || {
                let meaning = look_up(&words.without_units().phrase());
                meaning.filter(|meaning| matches!(meaning, Meaning::Effort | Meaning::Estimate | Meaning::RollUp))
            };
            match (words.is_sigma(), look_up(phrase.trim_prefix("σ ")).or_else(timed)) {
                (true, Some(Meaning::Effort)) => Some(Meaning::RollUp),
                (true, _) => Some(Meaning::Bookkeeping),
                (false, meaning) => meaning.copied(),
            }
        };
        (tracker, names.iter().zip(&phrases).map(meaning).collect())
    }
}

/// `Story Points` for `Custom field (Story Points)`, and any other name as it is.
pub(crate) fn unwrapped(name: &str) -> &str {
    let Some((wrapper, inner)) = name.strip_suffix(')').and_then(|name| name.split_once('(')) else { return name };
    let mut wrappers = Tracker::all().iter().flat_map(|tracker| &tracker.wrappers);
    if wrappers.any(|known| effort_core::same_name(known, wrapper)) { inner } else { name }
}
