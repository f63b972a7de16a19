//! A plan, in words and pictures.

use effort_core::exhibit::{Axis, Chart, Mark};
use effort_forecast::{
    Chance,
    plan::{Asked, Backtest, Date, Deadline, Finish, HALF_LIFE_DAYS, Obstacle, OpenTicket, Plan, Team, days_between},
    words::{self, count, percent, several},
};

use super::{
    Block, Brief, Card, Part, capitalised, chance_name,
    ranges::{Ranges, Row, Spacing},
    table,
};
use crate::figure::{self, Along, Curve};

/// The horizon, in words.
const HORIZON: &str = "three years";

impl Brief {
    /// A plan for the work that goes by `name`.
    pub fn of_plan(name: &str, plan: &Plan) -> Self {
        let mut brief = Self::new(format!("Plan for {name}, as of {}", words::date(plan.as_of)), headline(plan));
        let has_dates = !plan.curve.is_empty();
        brief.opening.extend((has_dates && plan.obstacle.is_none()).then(|| cards(plan)));
        brief.opening.push(Block::Text(basis(plan)));
        brief.opening.push(figures(plan));
        if has_dates {
            brief.add("The deadline", plan.deadline.iter().filter_map(|deadline| cuts(plan, deadline)));
            brief.add("On the way", milestones(plan));
            brief.add("Releases and epics", groups(plan));
            brief.add("What was assumed", assumptions(plan).into_iter().map(Block::Text));
            brief.add("How such plans fared on this history", backtests(plan));
            brief.add("Each ticket, in the backlog's order", tickets(plan));
            brief.method.push(Part { title: "The method".into(), blocks: method(plan) });
        }
        brief
    }
}

/// The work, as the subject of a sentence, and the verb that goes with it.
fn subject(plan: &Plan) -> (String, &'static str) {
    let work = match (plan.any_items, plan.items) {
        (true, items) => several(items, "more ticket"),
        (false, 1) => "the open ticket".into(),
        (false, items) => format!("the {} open tickets", count(items)),
    };
    (work, if plan.items == 1 { "is" } else { "are" })
}

/// The place of the chance that leads the answer.
fn leading(plan: &Plan) -> usize {
    Chance::leading(plan.finish.iter().map(|finish| finish.chance)).unwrap_or(0)
}

fn headline(plan: &Plan) -> String {
    let ((work, are), Finish { chance, date }) = (subject(plan), plan.finish[leading(plan)]);
    let dated = plan.finish.iter().filter_map(|finish| Some((finish.chance, words::date(finish.date?))));
    let safest = dated.max_by(|a, b| a.0.fraction().total_cmp(&b.0.fraction()));
    match (plan.obstacle, &plan.deadline, date, safest) {
        (Some(obstacle), ..) => obstacle_in_words(plan, obstacle),
        (None, Some(deadline), ..) => against_deadline(plan, deadline),
        (None, None, Some(date), _) => {
            format!("The chance is {chance} that {work} {are} done by {}.", words::date(date))
        }
        (None, None, None, Some((lower, date))) => format!(
            "The chance is {lower} that {work} {are} done by {date}, but no date within {HORIZON} has a chance of {chance}."
        ),
        (None, None, None, None) => {
            format!("No date within {HORIZON} has a chance of {chance} that {work} {are} done.")
        }
    }
}

fn obstacle_in_words(plan: &Plan, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::NothingOpen => "No ticket is open, so there is no date to give.".into(),
        Obstacle::TooLittleHistory { finished_in_90_days } => format!(
            "There is too little history for a date: the last 90 days have {}, and {} are enough.",
            several(finished_in_90_days, "dated, finished ticket"),
            Obstacle::ENOUGH
        ),
        Obstacle::Stopped { last_finished } => format!(
            "There is no date, because the work has stopped: nothing has been finished since {}.",
            words::date(last_finished)
        ),
        Obstacle::NotShrinking => format!(
            "There is no date for all of {}: the backlog will not shrink to nothing while new work takes {} of the pace.",
            subject(plan).0,
            percent(plan.new_work.as_ref().map_or(1.0, |new_work| new_work.share))
        ),
    }
}

fn against_deadline(plan: &Plan, deadline: &Deadline) -> String {
    let ((work, are), Finish { chance, date }) = (subject(plan), plan.finish[leading(plan)]);
    let found = words::chance(deadline.chance.unwrap_or(0.0));
    let start = format!("The chance is {found} that {work} {are} done by {}", words::date(deadline.date));
    let fit = deadline.cuts[leading(plan)].fit;
    if fit == plan.items {
        return format!("{start}, so nothing needs to be cut.");
    }
    let wait = date.map(|date| format!("allow until {}", words::date(date)));
    let cut = (fit > 0).then(|| match plan.any_items {
        true => format!("commit to {}", count(fit)),
        false => format!("cut the last {}", count(plan.items - fit)),
    });
    match wait.into_iter().chain(cut).collect::<Vec<_>>().join(" or ") {
        ways if ways.is_empty() => format!("{start}."),
        ways => format!("{start}: for a chance of {chance}, {ways}."),
    }
}

fn date_cell(finish: &Finish) -> String {
    finish.date.map_or_else(|| "over 3 years".into(), words::short_date)
}

fn cards(plan: &Plan) -> Block {
    let ahead = |date: Date| match days_between(plan.as_of, date) as usize {
        days @ ..21 => format!("in {}", several(days, "day")),
        days @ ..180 => format!("in {}", several((days + 3) / 7, "week")),
        days => format!("in {}", several((days as f64 / 30.44).round() as usize, "month")),
    };
    let card = |(place, finish): (usize, &Finish)| Card {
        label: capitalised(&chance_name(finish.chance)),
        value: date_cell(finish),
        note: finish.date.map_or_default(ahead),
        is_leading: place == leading(plan),
    };
    let deadline = plan.deadline.iter().map(|deadline| Card {
        label: "By the deadline".into(),
        value: deadline.chance.map_or_default(words::chance),
        note: words::short_date(deadline.date),
        is_leading: false,
    });
    Block::Cards(plan.finish.iter().enumerate().map(card).chain(deadline).collect())
}

/// The day of the plan, and which way it went.
fn basis(plan: &Plan) -> String {
    let way = match (&plan.pace, &plan.team, plan.remaining_hours) {
        (_, Some(team), Some(hours)) => format!(
            "the dates come from the forecast hours: about {} are left, for {}",
            words::amount(hours),
            if team.people == 1.0 { "one person".into() } else { format!("{} people", words::known(team.people)) }
        ),
        (Some(pace), ..) => format!(
            "the plan comes from the team's pace: about {} tickets a week lately, and {} in the last 90 days",
            words::amount(pace.tickets_a_week),
            count(pace.finished_in_90_days)
        ),
        _ => format!("the history has {}", several(plan.learned_from, "dated, finished ticket")),
    };
    format!("As of {}, {way}.", plan.as_of)
}

fn figures(plan: &Plan) -> Block {
    let days = |date: Date| f64::from(days_between(plan.as_of, date));
    let mark = |finish: &Finish| {
        let label = format!("{}: {}", finish.chance, finish.date?.strftime("%-d %b"));
        Some(((days(finish.date?), finish.chance.fraction()), label))
    };
    let curve = Curve {
        points: plan.curve.iter().map(|&(date, chance)| (days(date), chance)).collect(),
        marks: plan.finish.iter().filter_map(mark).collect(),
        limit: plan
            .deadline
            .as_ref()
            .filter(|deadline| deadline.date <= plan.horizon)
            .map(|d| (days(d.date), "deadline")),
    };
    let curve = (plan.obstacle.is_none()).then(|| {
        ("The chance of being done by each day".into(), figure::chance_curve(&curve, &Along::Days(plan.as_of)))
    });
    let has_burn_up = plan.burn_up.past.len() > 1 || !plan.burn_up.cone.is_empty();
    let burn_up = has_burn_up.then(|| ("Tickets finished, and to come".into(), figure::burn_up(plan)));
    Block::Figures(curve.into_iter().chain(burn_up).collect())
}

fn label(ticket: &OpenTicket) -> String {
    words::label(ticket.key.as_deref(), ticket.name.as_deref(), ticket.row)
}

fn cuts(plan: &Plan, deadline: &Deadline) -> Option<Block> {
    let counts =
        |cut: &effort_forecast::plan::Cut| [chance_name(cut.chance), count(cut.fit), count(plan.items - cut.fit)];
    let title = format!("What fits by {}", words::date(deadline.date));
    let with_line = deadline.cuts.iter().map(|cut| {
        let [chance, fit, rest] = counts(cut);
        [chance, fit, rest, plan.tickets.get(cut.fit).map_or_default(label)]
    });
    match plan.any_items {
        _ if deadline.cuts.iter().all(|cut| cut.fit == plan.items) => None,
        true => Some(table(&title, ["with", "fit", "do not"], deadline.cuts.iter().map(counts))),
        false => Some(table(&title, ["with", "fit", "to cut", "the first below the line"], with_line)),
    }
}

/// A row whose bar runs from the earliest of some dates to the latest, with a dot at the leading one.
fn dated_row(plan: &Plan, label: String, finish: &[Finish]) -> Row {
    let days = |finish: &Finish| f64::from(days_between(plan.as_of, finish.date.unwrap_or(plan.horizon)));
    let (first, last) = effort_core::summary::range(finish.iter().map(days));
    Row {
        label,
        cells: finish.iter().map(date_cell).collect(),
        bar: finish.iter().any(|finish| finish.date.is_some()).then(|| [first, days(&finish[leading(plan)]), last]),
        mark: plan.deadline.as_ref().map(|deadline| f64::from(days_between(plan.as_of, deadline.date))),
        ..Row::default()
    }
}

fn dated_ranges(plan: &Plan, what: &str, more_columns: &[&str], rows: Vec<Row>) -> Option<Block> {
    let chances = plan.finish.iter().map(|finish| chance_name(finish.chance));
    let header =
        [what.to_owned()].into_iter().chain(chances).chain(more_columns.iter().map(|&name| name.into())).collect();
    let deadline = if plan.deadline.is_some() { ", and the orange line is the deadline" } else { "" };
    let leading = plan.finish[leading(plan)].chance;
    let caption = format!("Each bar spans the dates beside it. The dot is the {leading} date{deadline}.");
    (!rows.is_empty())
        .then(|| Block::Ranges(Ranges { header, caption, rows, spacing: Spacing::Even }.without_empty_columns()))
}

fn milestones(plan: &Plan) -> Option<Block> {
    let parts = plan
        .milestones
        .iter()
        .map(|part| (format!("{} of the {}", count(part.items), count(plan.items)), &part.finish));
    let undisturbed = plan.new_work.iter().filter(|new_work| new_work.share >= 0.05);
    let undisturbed = undisturbed.map(|new_work| ("All, if nothing new is taken on".into(), &new_work.finish_without));
    dated_ranges(
        plan,
        "tickets",
        &[],
        parts.chain(undisturbed).map(|(label, finish)| dated_row(plan, label, finish)).collect(),
    )
}

fn groups(plan: &Plan) -> Option<Block> {
    let row = |group: &effort_forecast::plan::Group| {
        let mut row = dated_row(plan, words::label(Some(&group.name), group.title.as_deref(), 0), &group.finish);
        row.note = format!("{}, {} open", group.kind.name(), count(group.tickets.len()));
        row.cells.push(group.chance_by_deadline.map_or_default(words::chance));
        row
    };
    dated_ranges(plan, "name", &["by the deadline"], plan.groups.iter().map(row).collect())
}

fn tickets(plan: &Plan) -> Option<Block> {
    let mut rows: Vec<Row> = plan.tickets.iter().map(|ticket| dated_row(plan, label(ticket), &ticket.finish)).collect();
    if let Some(cut) = plan.deadline.as_ref().and_then(|deadline| deadline.cuts.get(leading(plan)))
        && let Some(row) = rows.get_mut(cut.fit)
    {
        row.rule = Some(format!("Cut here to meet the deadline with a chance of {}", cut.chance));
    }
    dated_ranges(plan, "ticket", &[], rows).map(|block| Block::OnPage(Box::new(block)))
}

fn assumptions(plan: &Plan) -> Vec<String> {
    let mut sentences: Vec<String> = plan.team.iter().map(staffing).collect();
    if let Some(pace) = &plan.pace {
        sentences.push(new_work(plan, pace.finished_in_90_days));
        sentences.extend(pace.bulk_closings.iter().map(|closing| {
            let (tickets, date) = (count(closing.tickets), words::date(closing.date));
            format!("On {date}, {tickets} tickets were closed at once. They count as {}.", count(closing.counted_as))
        }));
        sentences.extend((!plan.any_items).then(|| match plan.size_test {
            Some(test) if test.helps => {
                format!(
                    "Tickets are weighed by size, which cut the error of past plans by {}.",
                    percent(1.0 - test.loss_ratio)
                )
            }
            Some(_) => "Each ticket counts as one, since sizes did not clearly improve past plans.".into(),
            None => "Each ticket counts as one, since this history cannot show that sizes would help.".into(),
        }));
        sentences.extend(
            (plan.undated > 0)
                .then(|| format!("The pace leaves out {} with no date.", several(plan.undated, "finished ticket"))),
        );
    }
    if !plan.any_items && plan.items > 1 {
        sentences
            .push("The date of a ticket, an epic or a release holds only if the backlog is worked in order.".into());
    }
    sentences
}

fn staffing(team: &Team) -> String {
    format!(
        "Each person works {} hours a day from Monday to Friday, and gives {} of that time to these tickets. The rest is for \
         meetings, leave and new work.",
        words::known(team.hours_a_day),
        percent(team.available)
    )
}

fn new_work(plan: &Plan, finished_in_90_days: usize) -> String {
    let Some(new_work) = &plan.new_work else {
        return match plan.any_items {
            true => "Any ticket counts, whether it is open today or arrives later.".into(),
            false => "No new work is allowed for, since the history does not show when tickets were created.".into(),
        };
    };
    if new_work.share < 0.005 {
        return "New work waits its turn, as it has so far: the open tickets get the whole pace.".into();
    }
    let mut text = format!(
        "New work keeps getting ahead of the open tickets as it did in the last year, when it took {} of the pace.",
        percent(new_work.share)
    );
    if 10 * new_work.arrived_in_90_days > 12 * finished_in_90_days {
        let [arrived, finished] = [new_work.arrived_in_90_days, finished_in_90_days].map(count);
        text +=
            &format!(" The backlog is growing: in 90 days, {arrived} tickets arrived and {finished} were finished.");
    }
    text
}

fn backtests(plan: &Plan) -> Vec<Block> {
    let Some(first) = plan.backtests.first() else {
        let excuse = Block::Text("The history is too short for a past plan to have come due.".into());
        return plan.pace.iter().map(|_| excuse.clone()).collect();
    };
    let intro = "We made plans on past days, from only what was known then. This is how often their dates were met.";
    let header = ["asked".to_owned()].into_iter().chain(plan.finish.iter().map(|finish| chance_name(finish.chance)));
    let mut scores = effort_core::exhibit::Table::new("", header);
    for backtest in &plan.backtests {
        let asked = match backtest.asked {
            Asked::MonthOfTickets => "A month's worth of tickets",
            Asked::HalfOfOpen => "Half of the open tickets",
        };
        let cells = backtest.scores.iter().map(|score| match score.due {
            0 => String::new(),
            due => format!("{} of {due}", score.met),
        });
        scores.push([asked.into()].into_iter().chain(cells.map(Into::into)));
    }
    vec![Block::Text(intro.into()), Block::Table(scores), backtest_figure(plan, first)]
}

fn backtest_figure(plan: &Plan, backtest: &Backtest) -> Block {
    let week = |date: Date| f64::from(days_between(plan.as_of, date)) / 7.0;
    let promised = backtest.plans.iter().map(|past| (week(past.as_of), f64::from(past.days[leading(plan)])));
    let taken = backtest.plans.iter().filter_map(|past| Some((week(past.as_of), f64::from(past.actual_days?))));
    let chart = Chart::new("", Axis::linear("week of the past plan, counted from this one"), Axis::log("days"))
        .with(format!("the {} date", plan.finish[leading(plan)].chance), Mark::Line, promised)
        .with("what it took", Mark::Points, taken);
    let figure = (backtest.plans.len() >= 5)
        .then(|| ("Past plans: a dot under the line was on time".into(), figure::chart(&chart)));
    Block::Figures(figure.into_iter().collect())
}

fn method(plan: &Plan) -> Vec<Block> {
    let way = match plan.team {
        Some(_) => format!(
            "The hours of all the tickets are drawn together many times, so that they run over together as past ones did. \
             The people share them out in the backlog's order, but the first {} hours of a ticket cannot be shared.",
            Team::UNSHARED_HOURS
        ),
        None => format!(
            "The pace is the number of tickets finished a day, in which a ticket counts half as much for every {HALF_LIFE_DAYS} \
             days that have passed. No day counts for more than the team's other busy days. The range allows for the pace \
             changing, by as much as this team's own has, and leans toward late, as it did for eighteen public teams."
        ),
    };
    let horizon =
        format!("No date is given beyond {}. Dates beyond a year have not been tested.", words::date(plan.horizon));
    vec![Block::Text(way), Block::Text(horizon)]
}
