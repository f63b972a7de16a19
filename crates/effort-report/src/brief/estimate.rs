//! A forecast of effort and cost, in words and pictures.

use effort_core::{DurationUnit, EffortUnit, Target, summary};
use effort_forecast::{
    AtMost, Chance, Forecast, Project, Range, Subtotal,
    words::{self, amount, count, known, percent, several},
};

use super::{
    Block, Brief, Card, Part, capitalised, chance_name,
    html::OPEN_ROWS,
    quoted,
    ranges::{Ranges, Row},
    reasons,
};
use crate::figure::{self, Along, Curve};

/// The unit of what is estimated, if it is known.
pub(super) struct Unit(Option<String>);

impl Unit {
    pub fn new(target: Target, effort: Option<EffortUnit>, duration: Option<DurationUnit>) -> Self {
        match (target, effort) {
            (Target::Duration, _) => Self::of_duration(duration),
            (_, Some(EffortUnit::Hours)) => Self(Some("hours".into())),
            _ => Self(effort.map(|unit| unit.to_string())),
        }
    }

    pub fn of_duration(unit: Option<DurationUnit>) -> Self {
        Self(unit.map(|unit| unit.to_string()))
    }

    /// "120 hours".
    pub fn after(&self, figure: String) -> String {
        format!("{figure} {}", self.0.as_deref().unwrap_or("units"))
    }

    /// The header of a column: the unit, or else `what` it holds.
    pub fn column(&self, what: &str) -> String {
        self.0.clone().unwrap_or_else(|| what.into())
    }

    /// "In hours".
    pub fn title(&self) -> String {
        self.0.as_ref().map_or_default(|unit| format!("In {unit}"))
    }
}

pub(super) fn label(project: &Project) -> String {
    words::label(project.key.as_deref(), project.name.as_deref(), project.row)
}

/// The total, or the only project.
struct Whole<'a> {
    effort: Range,
    at_most: &'a [AtMost],
    chance_within_budget: Option<f64>,
}

/// A forecast, with what its sentences have in common.
struct Wording<'a> {
    forecast: &'a Forecast,
    unit: Unit,
    /// "ticket", "task" or "project".
    noun: &'static str,
    whole: Option<Whole<'a>>,
}

impl Brief {
    /// A forecast for the work that goes by `name`.
    pub fn of_forecast(name: &str, forecast: &Forecast) -> Self {
        let wording = Wording::new(forecast);
        let mut brief = Self::new(format!("Estimates for {name}"), wording.headline());
        brief.notices.extend(forecast.notes.iter().map(|note| quoted(note)));
        brief.opening.extend(wording.cards().into_iter().chain(wording.curve()).chain(wording.sentences()));
        brief.add(format!("Each {}", wording.noun), [wording.items()].into_iter().chain(wording.cautions()));
        brief.add("Subtotals", wording.subtotals());
        brief.add("Beside the team's own estimates", reasons::against_team(forecast, &wording.unit, wording.noun));
        brief.method.push(Part { title: "What the figures mean".into(), blocks: wording.meanings() });
        brief.with_reasons(forecast, |block| block)
    }

    /// Adds, to the page alone, the reasons that `explained` has for its projects.
    pub fn with_reasons_on_page(self, explained: &Forecast) -> Self {
        self.with_reasons(explained, |block| Block::OnPage(Box::new(block)))
    }

    fn with_reasons(mut self, forecast: &Forecast, place: fn(Block) -> Block) -> Self {
        let unit = Wording::new(forecast).unit;
        let why = |project: &Project| Some(reasons::why(forecast, &unit, project, project.explanation.as_ref()?));
        self.add("Why these estimates", forecast.projects.iter().filter_map(why).map(place));
        self
    }
}

impl<'a> Wording<'a> {
    fn new(forecast: &'a Forecast) -> Self {
        /// From about a person-month up, a piece of work is called a project.
        const TASK_HOURS: f64 = 150.0;
        let typical = summary::median(forecast.projects.iter().map(|project| project.effort.estimate));
        let noun = match forecast.effort_unit.and_then(EffortUnit::hours) {
            Some(hours) if hours * typical >= TASK_HOURS => "project",
            _ if forecast.target != Target::Effort || forecast.projects.iter().any(|p| p.key.is_some()) => "ticket",
            Some(_) => "task",
            None => "project",
        };
        let whole = match (&forecast.total, forecast.projects.as_slice()) {
            (Some(total), _) => Some((total.effort, &total.at_most, total.chance_within_budget)),
            (None, [only]) => Some((only.effort, &only.at_most, only.chance_within_budget)),
            (None, _) => None,
        };
        let whole =
            whole.map(|(effort, at_most, chance_within_budget)| Whole { effort, at_most, chance_within_budget });
        Self { forecast, unit: Unit::new(forecast.target, forecast.effort_unit, forecast.duration_unit), noun, whole }
    }

    fn money(&self, value: f64) -> String {
        words::money(value, self.forecast.currency.as_deref())
    }

    fn budget(&self) -> Option<String> {
        let budget = known(self.forecast.budget?);
        Some(match self.forecast.rate {
            Some(_) => words::in_currency(budget, self.forecast.currency.as_deref()),
            None => self.unit.after(budget),
        })
    }

    fn headline(&self) -> String {
        let projects = &self.forecast.projects;
        let work = match projects.len() {
            1 => format!("this {}", self.noun),
            number => format!("the {}", several(number, self.noun)),
        };
        let Some(whole) = &self.whole else {
            let (least, most) = summary::range(projects.iter().map(|project| project.effort.estimate));
            let span = if amount(least) == amount(most) {
                amount(most)
            } else {
                format!("{} to {}", amount(least), amount(most))
            };
            return format!("Each of {work} is likely to take about {} from start to finish.", self.unit.after(span));
        };
        let Some(most) = leading(whole.at_most) else {
            let middle = self.unit.after(amount(whole.effort.estimate));
            return format!(
                "Expect about {middle} for {work}; the history is too short to say how far off that may be."
            );
        };
        let effort = self.unit.after(amount(most.effort));
        let promise = match most.cost {
            Some(cost) => format!("{work} will cost at most {} ({effort})", self.money(cost)),
            None if self.forecast.target == Target::StoryPoints => format!("{work} will come to at most {effort}"),
            None => format!("{work} will take at most {effort}"),
        };
        let start = if self.forecast.calibrated { "The" } else { "By uncalibrated three-point estimates, the" };
        let end = match (whole.chance_within_budget.zip(self.budget()), most.price.zip(self.forecast.margin)) {
            (Some((chance, budget)), _) => {
                format!(", and {} that the budget of {budget} is enough", words::chance(chance))
            }
            (None, Some((price, margin))) => {
                format!(", so quote {} for a margin of {}", self.money(price), percent(margin))
            }
            (None, None) => String::new(),
        };
        format!("{start} chance is {} that {promise}{end}.", most.chance)
    }

    fn cards(&self) -> Option<Block> {
        let whole = self.whole.as_ref().filter(|whole| !whole.at_most.is_empty())?;
        let card = |most: &AtMost| {
            let effort = self.unit.after(amount(most.effort));
            let (value, note) = match (most.cost, most.price) {
                (Some(cost), Some(price)) => (self.money(cost), format!("{effort}; price {}", self.money(price))),
                (Some(cost), None) => (self.money(cost), effort),
                (None, _) => (effort, String::new()),
            };
            let label = format!("{}: at most", capitalised(&chance_name(most.chance)));
            Card { label, value, note, is_leading: Some(most) == leading(whole.at_most) }
        };
        let budget = whole.chance_within_budget.zip(self.budget()).map(|(chance, budget)| Card {
            label: "Chance within budget".into(),
            value: words::chance(chance),
            note: budget,
            is_leading: false,
        });
        Some(Block::Cards(whole.at_most.iter().map(card).chain(budget).collect()))
    }

    /// What has to be said of the whole: its range, what is spent, and how a price is made.
    fn sentences(&self) -> Vec<Block> {
        let forecast = self.forecast;
        let Some(Whole { effort, .. }) = self.whole else { return Vec::new() };
        let middle = match forecast.calibrated {
            true => format!("The middle estimate is {}", self.unit.after(amount(effort.estimate))),
            false => format!("The PERT means add up to {}", self.unit.after(words::rounded(effort.estimate, 4))),
        };
        let range = bounds(effort).map(|range| format!("{middle}, and the {} range is {range}.", forecast.level));
        let spent = forecast.projects.iter().filter_map(|project| project.spent).reduce(|a, b| a + b).map(|spent| {
            let left = amount((effort.estimate - spent).max(0.0));
            format!("That includes {} spent already, so about {left} remain.", self.unit.after(known(spent)))
        });
        let sum =
            forecast.total.as_ref().map(|total| total.sum_of_estimates).filter(|sum| effort.estimate > 1.03 * sum);
        let sum = sum.map(amount).map(|sum| {
            format!(
                "The single estimates add up to only {sum}. The total is more, as overruns are larger than savings."
            )
        });
        let margin = forecast
            .margin
            .map(|margin| format!("A price is set so that {} of it is left after the cost.", percent(margin)));
        let past = several(forecast.learned_from, &format!("past {}", self.noun));
        let source = forecast.calibrated.then(|| format!("The figures come from {past}."));
        [range, spent, sum, margin, source].into_iter().flatten().map(Block::Text).collect()
    }

    fn curve(&self) -> Option<Block> {
        let (forecast, whole) = (self.forecast, self.whole.as_ref().filter(|_| self.forecast.curve.len() > 1)?);
        let rate = forecast.rate.unwrap_or(1.0);
        let figure = |most: &AtMost| most.cost.map_or_else(|| amount(most.effort), |cost| words::money(cost, None));
        let mark = |most: &AtMost| {
            ((rate * most.effort, most.chance.fraction()), format!("{}: {}", most.chance, figure(most)))
        };
        let points: Vec<(f64, f64)> = forecast.curve.iter().map(|&(effort, chance)| (rate * effort, chance)).collect();
        // A budget far from every outcome would squeeze the curve to a line.
        let near = points[0].0 / 2.0..=2.0 * points[points.len() - 1].0;
        let limit = forecast.budget.filter(|budget| near.contains(budget)).map(|budget| (budget, "budget"));
        let along = match (forecast.rate, &forecast.currency) {
            (Some(_), Some(currency)) => format!("cost ({currency})"),
            (Some(_), None) => "cost".into(),
            (None, _) => self.unit.column("effort"),
        };
        let curve = Curve { points, marks: whole.at_most.iter().map(mark).collect(), limit };
        Some(Block::Figures(vec![(
            "The chance of staying within each amount".into(),
            figure::chance_curve(&curve, &Along::Amount(along)),
        )]))
    }

    /// The columns that projects and subtotals share. An even chance is the estimate itself.
    fn header(&self, what: &str, at_most: &[AtMost]) -> Vec<String> {
        let chances =
            at_most.iter().filter(|most| most.chance != Chance::EVEN).map(|most| format!("{} at most", most.chance));
        let cost = self.forecast.currency.as_ref().map_or("cost".into(), |currency| format!("cost ({currency})"));
        let start = [what.into(), self.unit.column("estimate"), format!("{} range", self.forecast.level)];
        start.into_iter().chain(chances).chain([cost]).collect()
    }

    fn items(&self) -> Block {
        let forecast = self.forecast;
        let mut projects: Vec<&Project> = forecast.projects.iter().collect();
        let mut caption = format!("Each bar is the {} range, and the dot is the estimate.", forecast.level);
        if projects.iter().any(|project| project.own_estimate.is_some()) {
            caption += " The orange line is the team's own estimate.";
        }
        if projects.len() > OPEN_ROWS {
            projects.sort_by(|a, b| b.effort.estimate.total_cmp(&a.effort.estimate));
            caption += " The largest come first.";
        }
        let row = |project: &&Project| {
            let mut row = ranged_row(label(project), project.effort, project.cost, &project.at_most);
            let duration =
                project.duration.filter(|_| forecast.target != Target::Duration).map(|duration| {
                    match bounds(duration) {
                        Some(bounds) => format!("{} ({bounds})", amount(duration.estimate)),
                        None => amount(duration.estimate),
                    }
                });
            let chance = project.chance_within_budget.filter(|_| forecast.total.is_some()).map(words::chance);
            row.cells.extend([project.own_estimate.map(known), duration, chance].map(Option::unwrap_or_default));
            Row { mark: project.own_estimate, note: note_on(project), ..row }
        };
        let mut header = self.header(self.noun, projects.first().map_or(&[], |first| &first.at_most));
        let duration = Unit::of_duration(forecast.duration_unit).column("duration");
        header.extend(["team's", &duration, "alone in budget"].map(String::from));
        Block::Ranges(Ranges::of_amounts(header, caption, projects.iter().map(row).collect()).without_empty_columns())
    }

    fn subtotals(&self) -> Option<Block> {
        let row = |subtotal: &Subtotal| {
            let Subtotal { total, .. } = subtotal;
            let label = words::label(Some(&subtotal.key), subtotal.name.as_deref(), subtotal.row.unwrap_or(0));
            Row {
                note: several(subtotal.children.len(), self.noun),
                ..ranged_row(label, total.effort, total.cost, &total.at_most)
            }
        };
        let header = self.header("parent", &self.forecast.subtotals.first()?.total.at_most);
        let caption = "Each is part of the total, and is not added to it.".into();
        let rows = self.forecast.subtotals.iter().map(row).collect();
        Some(Block::Ranges(Ranges::of_amounts(header, caption, rows).without_empty_columns()))
    }

    /// The projects that are unlike the history, or not fully described.
    fn cautions(&self) -> impl Iterator<Item = Block> {
        const MAX_LISTED: usize = 10;
        let list = |title: &str, of: fn(&Project) -> &[String]| {
            let marked: Vec<&Project> =
                self.forecast.projects.iter().filter(|project| !of(project).is_empty()).collect();
            let line = |project: &&Project| format!("{}: {}", label(project), quoted(&of(project).join("; ")));
            let mut items: Vec<String> = marked.iter().take(MAX_LISTED).map(line).collect();
            items.extend((marked.len() > MAX_LISTED).then(|| format!("and {} more", count(marked.len() - MAX_LISTED))));
            (!items.is_empty()).then(|| Block::List { title: title.into(), items })
        };
        let lists = [
            list("Outside the history:", |project| &project.outside),
            list("Not given, and so filled in from the history:", |project| &project.missing),
        ];
        lists.into_iter().flatten()
    }

    fn meanings(&self) -> Vec<Block> {
        let level = self.forecast.level;
        let source = match self.forecast.calibrated {
            true => format!(
                "The estimates are those of the model “{}”, and each is as likely to be too low as too high. The ranges come from \
                 how far that model missed past work that it had not seen.",
                self.forecast.model
            ),
            false => "Each estimate is the PERT mean: the least, four times the likely and the most, over six. The total takes the \
                      tasks to run over together in part, with a correlation of one half."
                .into(),
        };
        let tail = words::rounded(50.0 * (1.0 - level.share()), 3);
        let sides = format!(
            "An “at most” figure is one-sided: it is the one to commit to. The {level} range is two-sided, and leaves {tail}% at \
             each end. Figures are rounded, so they may not add up exactly."
        );
        vec![Block::Text(source), Block::Text(sides)]
    }
}

/// Whether a project is under way, or unlike the history.
fn note_on(project: &Project) -> String {
    let under_way = project.spent.zip(project.remaining);
    let under_way = under_way.map(|(spent, left)| format!("{} spent, {} left", known(spent), amount(left.estimate)));
    let outside = (!project.outside.is_empty()).then(|| "outside the history".to_owned());
    under_way.into_iter().chain(outside).collect::<Vec<_>>().join("; ")
}

fn leading(at_most: &[AtMost]) -> Option<&AtMost> {
    Chance::leading(at_most.iter().map(|most| most.chance)).map(|place| &at_most[place])
}

fn bounds(range: Range) -> Option<String> {
    Some(format!("{} to {}", amount(range.lower?), amount(range.upper?)))
}

/// A row with the cells of [`Wording::header`].
fn ranged_row(label: String, effort: Range, cost: Option<Range>, at_most: &[AtMost]) -> Row {
    let at_most = at_most.iter().filter(|most| most.chance != Chance::EVEN).map(|most| amount(most.effort));
    let cost = cost.map_or_default(|cost| words::money(cost.estimate, None));
    Row {
        label,
        cells: [amount(effort.estimate), bounds(effort).unwrap_or_default()]
            .into_iter()
            .chain(at_most)
            .chain([cost])
            .collect(),
        bar: Some([effort.lower.unwrap_or(effort.estimate), effort.estimate, effort.upper.unwrap_or(effort.estimate)]),
        ..Row::default()
    }
}
