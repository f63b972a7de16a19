//! Plans for synthetic teams, whose true pace is known.

use std::collections::VecDeque;

use effort_core::Seed;
use effort_forecast::{
    Chance,
    plan::{Date, GroupKind, Obstacle, Plan, PlanQuestion, State, Team, Ticket, days_between},
    review::Saved,
};
use jiff::ToSpan;
use rand::RngExt;

/// Day 0 is a Monday.
fn day(number: i32) -> Date {
    Date::constant(2025, 1, 6) + number.days()
}

fn done_on(days: impl IntoIterator<Item = i32>) -> Vec<Ticket> {
    days.into_iter().map(|number| Ticket::done(day(number))).collect()
}

fn items(count: usize) -> PlanQuestion {
    PlanQuestion { items: Some(count), ..PlanQuestion::default() }
}

fn as_of(number: i32) -> PlanQuestion {
    PlanQuestion { as_of: Some(day(number)), ..PlanQuestion::default() }
}

/// The days ahead at each chance.
fn days_ahead(plan: &Plan) -> Vec<Option<i32>> {
    plan.finish.iter().map(|finish| finish.date.map(|date| days_between(plan.as_of, date))).collect()
}

#[track_caller]
fn assert_middle(plan: &Plan, expected: f64, tolerance: f64) {
    let middle = f64::from(days_ahead(plan)[0].unwrap());
    assert!((middle / expected - 1.0).abs() <= tolerance, "{middle} days are not about {expected}");
}

/// A team that finishes about two tickets a day, and keeps a backlog of 60. It works oldest first, but a share `urgent` of
/// what it finishes arrived that same day.
fn team(days: i32, urgent: f64, seed: Seed) -> Vec<Ticket> {
    let (mut rng, mut tickets, mut backlog) = (seed.rng(), Vec::new(), VecDeque::new());
    let create = |tickets: &mut Vec<Ticket>, today: i32| {
        let row = tickets.len() + 1;
        tickets.push(Ticket { row, key: Some(format!("T-{row}")), created: Some(day(today)), ..Ticket::default() });
        row - 1
    };
    for today in 0..days {
        while backlog.len() < 60 {
            backlog.push_back(create(&mut tickets, today));
        }
        for _ in 0..(0..8).filter(|_| rng.random_bool(0.25)).count() {
            let next = if rng.random_bool(urgent) { create(&mut tickets, today) } else { backlog.pop_front().unwrap() };
            (tickets[next].state, tickets[next].resolved) = (State::Done, Some(day(today)));
        }
    }
    tickets
}

#[test]
fn a_steady_team_gets_its_own_pace_and_a_narrow_range() {
    let plan = Plan::new(&done_on((0..400).flat_map(|number| [number; 2])), &items(120)).unwrap();
    assert_middle(&plan, 60.0, 0.05);
    assert!(days_ahead(&plan)[1] < Some(75), "{:?}", plan.finish);
    assert_eq!(plan.as_of, day(399));
}

#[test]
fn new_work_takes_the_share_that_it_took_before() {
    for (urgent, expected_days) in [(0.0, 30.0), (0.4, 50.0)] {
        let (mut met, mut log_error) = (0, 0.0);
        for seed in 0..40 {
            let tickets = team(600, urgent, Seed(seed));
            let plan = Plan::new(&tickets, &as_of(400)).unwrap();
            assert!((plan.new_work.as_ref().unwrap().share - urgent).abs() < 0.08);
            let finished = plan.tickets.iter().map(|ticket| tickets[ticket.row - 1].resolved.unwrap()).max();
            met += usize::from(finished <= plan.finish[1].date);
            log_error += (f64::from(days_ahead(&plan)[0].unwrap()) / expected_days).ln() / 40.0;
        }
        assert!(met >= 32 && log_error.abs() < 0.25, "{urgent}: {met} of 40 were met, with a bias of {log_error}");
    }
}

#[test]
fn nothing_after_the_day_of_the_plan_changes_it() {
    let mut tickets = team(500, 0.3, Seed(1));
    for ticket in &mut tickets {
        (ticket.size, ticket.parent) = (Some((ticket.row % 5 + 1) as f64), Some(format!("E-{}", ticket.row / 25)));
    }
    let question = PlanQuestion { deadline: Some(day(340)), ..as_of(300) };
    let plan = Plan::new(&tickets, &question).unwrap();
    let still_open = plan.tickets[0].key.clone();
    for ticket in &mut tickets {
        if ticket.created > Some(day(300)) {
            let parent = still_open.clone();
            *ticket = Ticket { created: Some(day(301)), size: Some(900.0), parent, ..Ticket::done(day(301)) };
        } else if ticket.resolved.is_none_or(|resolved| resolved > day(300)) {
            let fates = [(State::Open, None), (State::Abandoned, Some(day(301))), (State::Done, Some(day(900)))];
            (ticket.state, ticket.resolved) = fates[ticket.row % 3];
        }
    }
    assert_eq!(Plan::new(&tickets, &question).unwrap(), plan);
    assert!(plan.finish[1].date.is_some() && plan.backtests.len() == 2);
}

#[test]
fn one_bulk_closing_does_not_set_the_pace() {
    for history in [30, 300] {
        let plan = Plan::new(&done_on((0..history).chain([history - 2; 400])), &items(60)).unwrap();
        assert_middle(&plan, 60.0, 0.15);
        assert_eq!(plan.pace.unwrap().bulk_closings[0].tickets, 401);
    }
}

#[test]
fn closing_everything_at_the_end_of_each_sprint_is_a_pace() {
    for sprints in [3, 20] {
        let tickets = done_on((1..=sprints).flat_map(|sprint| [14 * sprint; 28]));
        let plan = Plan::new(&tickets, &PlanQuestion { items: Some(168), ..as_of(14 * sprints + 7) }).unwrap();
        assert_middle(&plan, 84.0, 0.2);
    }
}

#[test]
fn fifteen_tickets_in_ninety_days_always_get_dates() {
    let histories: [Vec<i32>; 4] =
        [(0..15).map(|n| 6 * n).collect(), (0..15).collect(), vec![89; 15], (0..15).map(|n| 85 + n / 5).collect()];
    for days in histories {
        let plan = Plan::new(&done_on(days), &PlanQuestion { items: Some(10), ..as_of(89) }).unwrap();
        assert!(
            plan.obstacle.is_none() && days_ahead(&plan)[..2].iter().all(|days| *days >= Some(1)),
            "{:?}",
            plan.finish
        );
    }
}

#[test]
fn what_cannot_be_dated_says_why() {
    let check = |tickets: &[Ticket], question: PlanQuestion, expected: Obstacle| {
        let plan = Plan::new(tickets, &question).unwrap();
        assert_eq!((plan.obstacle, days_ahead(&plan)), (Some(expected), vec![None; 3]));
    };
    check(&done_on(0..14), items(5), Obstacle::TooLittleHistory { finished_in_90_days: 14 });
    check(&[], items(5), Obstacle::TooLittleHistory { finished_in_90_days: 0 });
    check(
        &done_on(0..100),
        PlanQuestion { items: Some(5), ..as_of(200) },
        Obstacle::Stopped { last_finished: day(99) },
    );
    check(&done_on(0..100), PlanQuestion::default(), Obstacle::NothingOpen);
    check(&team(300, 1.0, Seed(1)), PlanQuestion::default(), Obstacle::NotShrinking);

    let beyond = Plan::new(&done_on(0..100), &items(5000)).unwrap();
    assert_eq!((beyond.obstacle, days_ahead(&beyond)), (None, vec![None; 3]));
    assert!(Plan::new(&done_on(0..100), &items(0)).is_err());
    assert!(Plan::new(&done_on(0..100), &PlanQuestion { deadline: Some(day(98)), ..items(5) }).is_err());
}

#[test]
fn the_chance_by_a_date_is_the_chance_that_gave_it() {
    let weekdays = done_on((0..200).filter(|number| number % 7 < 5 && number % 11 > 2));
    for count in [1, 7, 40] {
        let plan = Plan::new(&weekdays, &items(count)).unwrap();
        for finish in &plan.finish {
            let date = finish.date.unwrap();
            assert!(date.weekday().to_monday_one_offset() <= 5);
            let by = |date| {
                Plan::new(&weekdays, &PlanQuestion { deadline: Some(date), ..items(count) }).unwrap().deadline.unwrap()
            };
            let (on_time, early) = (by(date), by(date - 1.day()));
            assert!(early.chance < Some(finish.chance.fraction()) && on_time.chance >= Some(finish.chance.fraction()));
            assert!(on_time.cuts.iter().any(|cut| cut.chance == finish.chance && cut.fit == count));
        }
    }
}

#[test]
fn a_deadline_draws_a_line_and_each_epic_gets_the_date_of_its_last_ticket() {
    let ticket = |key: &str, parent: Option<&str>| Ticket {
        key: Some(key.into()),
        parent: parent.map(Into::into),
        ..Ticket::default()
    };
    let mut tickets = done_on(0..400);
    tickets.extend([Ticket { title: Some("Billing".into()), ..ticket("E-1", None) }, ticket("S-1", Some("E-1"))]);
    tickets.extend((0..20).map(|number| ticket(&format!("A-{number}"), Some("S-1"))));
    tickets
        .extend((0..40).map(|number| Ticket { release: Some("2.0".into()), ..ticket(&format!("B-{number}"), None) }));
    let plan = Plan::new(&tickets, &PlanQuestion { deadline: Some(day(439)), ..PlanQuestion::default() }).unwrap();

    assert_eq!(plan.items, 60, "parents are not work of their own");
    let [release, epic] = plan.groups.as_slice() else { panic!("{:?}", plan.groups) };
    assert_eq!((release.kind, &release.finish), (GroupKind::Release, &plan.finish));
    assert_eq!((epic.title.as_deref(), &epic.finish), (Some("Billing"), &plan.tickets[19].finish));
    assert!(epic.chance_by_deadline > Some(0.9) && release.chance_by_deadline < Some(0.1));
    let fits: Vec<usize> = plan.deadline.unwrap().cuts.iter().map(|cut| cut.fit).collect();
    assert!((38..=41).contains(&fits[0]) && fits[0] > fits[1] && fits[1] > fits[2], "{fits:?}");
}

#[test]
fn sizes_are_used_only_where_they_helped() {
    let plan = |takes_its_size: bool| {
        let (mut rng, mut elapsed, mut tickets) = (Seed(3).rng(), 0.0, Vec::new());
        while elapsed < 800.0 {
            // Runs of small tickets and of large ones. A point takes a quarter of a day, or says nothing.
            let size = if rng.random_bool(0.5) { 1.0 } else { 8.0 };
            for _ in 0..25 {
                elapsed += if takes_its_size { size / 4.0 } else { 1.0 };
                tickets.push(Ticket { size: Some(size), ..Ticket::done(day(elapsed as i32)) });
            }
        }
        tickets.extend(vec![Ticket { size: Some(8.0), ..Ticket::default() }; 50]);
        Plan::new(&tickets, &PlanQuestion::default()).unwrap()
    };
    let (sized, counted) = (plan(true), plan(false));
    assert_eq!([&sized, &counted].map(|plan| plan.size_test.unwrap().helps), [true, false]);
    assert_middle(&sized, 100.0, 0.15);
    assert_middle(&counted, 50.0, 0.1);
}

#[test]
fn people_work_the_hours_on_working_days() {
    let plan = |people: f64, count: usize, hours: f64| {
        let team = Team { available: 0.5, ..Team::of(people) };
        let question = PlanQuestion { chances: vec![Chance::EVEN, Chance::COMMITMENT], ..as_of(4) };
        let draws = vec![vec![hours, hours, 2.0 * hours]; count];
        days_ahead(&Plan::with_team(&vec![Ticket::default(); count], &question, team, draws).unwrap())
    };
    // From a Friday, 80 hours at 4 hours a day for each of 2 people are 10 working days, and 160 are 20.
    assert_eq!(plan(2.0, 10, 8.0), [Some(14), Some(28)]);
    // A hundred people do not do a ticket of 20 hours in less than 5 days.
    assert_eq!(plan(100.0, 2, 20.0), [Some(7), Some(14)]);
}

#[test]
fn a_review_says_which_dates_were_met() {
    let open = (0..10).map(|number| Ticket { key: Some(format!("T-{number}")), ..Ticket::default() });
    let plan = Plan::new(&done_on(0..400).into_iter().chain(open.clone()).collect::<Vec<_>>(), &as_of(399)).unwrap();
    let Saved::Plan(saved) = Saved::from_json(&serde_json::to_string(&plan).unwrap()).unwrap() else { panic!() };
    let last = plan.finish[1].date.unwrap();
    let mut later: Vec<Ticket> = open.rev().map(|ticket| Ticket { key: ticket.key, ..Ticket::done(last) }).collect();
    let met = |later: &[Ticket], on| saved.review(later, on).all.finish.iter().map(|v| v.met).collect::<Vec<_>>();

    assert_eq!(met(&later, None), [Some(false), Some(true), Some(true)]);
    assert_eq!(met(&later, Some(day(400))), [None; 3]);
    later[0] = Ticket { key: later[0].key.clone(), ..Ticket::default() };
    assert_eq!(met(&later, None), [Some(false), Some(false), None]);
    assert_eq!(met(&later[1..], None), [Some(false), None, None], "a ticket that is not in the file may be done");
}
