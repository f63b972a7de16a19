//! The invented files in `tests/cases`. Most hold one history, of 24 finished tasks and two open ones, in some shape.

use effort_core::{EffortUnit, Kind, Role, Target};
use effort_sheets::{Error, History, Result, Roles, Sheet, brief, open};

use crate::{assert_refused, input_names, is_noted};

const HOURS: [f64; 24] = [
    3.75, 20.25, 7.75, 32.75, 12.25, 46.5, 3.5, 21.5, 7.5, 30.0, 13.5, 51.75, 4.25, 20.0, 8.25, 29.25, 12.5, 56.5, 4.0,
    21.25, 8.25, 28.75, 12.75, 53.25,
];

fn sheet(files: &str) -> Result<Sheet> {
    open(&files.split(' ').map(|file| format!("tests/cases/{file}")).collect::<Vec<_>>(), &Roles::default())
}

fn read(files: &str) -> Result<History> {
    sheet(files)?.history(&Roles::default())
}

#[track_caller]
fn history(files: &str) -> History {
    read(files).unwrap()
}

#[test]
fn every_shape_holds_the_one_history() {
    // Each file with its upcoming rows, and the first of any estimates to beat.
    for (files, upcoming, expert) in [
        ("plain.csv", 2, None),
        ("jira-seconds.csv", 2, Some(3.0)),
        ("jira-french.csv", 2, Some(3.0)),
        ("azure-effort-is-points.csv", 2, None),
        ("redmine.csv", 2, Some(3.0)),
        ("units-in-cells.csv", 2, Some(3.0)),
        ("clock-cells.xlsx", 2, None),
        ("done-unlogged.csv", 2, None),
        ("wont-do.csv", 2, None),
        ("other-statuses.csv", 11, None),
        ("parent-and-children.csv", 3, Some(3.0)),
        ("time-entries.csv", 2, None),
        ("two-files/tasks.csv two-files/time.csv", 2, None),
        ("two-files/time.csv two-files/tasks.csv", 2, None),
        ("footer-stale-total.csv", 2, None),
        ("footer-budget.csv", 2, None),
        ("footer-backlog.csv", 2, None),
        ("hash-in-summary.csv", 2, None),
        ("end-before-start.csv", 2, None),
        ("title-and-semicolons.csv", 2, None),
        ("two-row-header.xlsx", 2, Some(3.0)),
        ("sheet-per-sprint.xlsx", 2, None),
    ] {
        let history = read(files).unwrap_or_else(|error| panic!("{files}: {error}"));
        let projects = &history.projects;
        assert_eq!((projects.effort(), projects.effort_unit()), (&HOURS[..], Some(EffortUnit::Hours)), "{files}");
        assert_eq!((history.upcoming.len(), projects.expert().and_then(|all| all[0])), (upcoming, expert), "{files}");
        let last =
            |role: fn(Role) -> bool| history.upcoming.columns().iter().find(|it| role(it.role))?.number(upcoming - 1);
        let (size, estimate) = (last(|role| matches!(role, Role::Size(_))), last(|role| role == Role::Expert));
        assert!(size == Some(8.0) || estimate == Some(24.0), "{files}");
        assert!(brief(&history.notes, |setting| setting.name().into()).len() < 12, "{files}");
    }
}

#[test]
fn a_tracker_gives_keys_titles_and_times() {
    for file in ["jira-seconds.csv", "jira-french.csv"] {
        let History { projects, upcoming, .. } = history(file);
        assert_eq!(
            (upcoming.keys().unwrap()[0].as_deref(), upcoming.names().unwrap()[0].as_str()),
            (Some("AB-25"), "Reports")
        );
        // 13 January 2025 is day 20,101, and 09:30 is 19/48 of a day.
        let (start, end) = (projects.times().unwrap()[0], projects.ends().unwrap()[0]);
        assert!((start - (20_101.0 + 19.0 / 48.0)).abs() < 1e-9 && (end - start - 1.0).abs() < 1e-9);
        let kinds: Vec<Kind> = projects.inputs().fields().iter().map(|field| field.kind).collect();
        assert_eq!(kinds, [Kind::Text, Kind::Category, Kind::Number, Kind::Number]);
    }
}

#[test]
fn children_name_their_parent() {
    let upcoming = history("parent-and-children.csv").upcoming;
    let parents: Vec<_> = upcoming.parents().unwrap().iter().map(Option::as_deref).collect();
    assert_eq!((parents, upcoming.keys().unwrap()[0].as_deref()), (vec![None, Some("40"), Some("40")], Some("40")));
}

#[test]
fn a_merged_cell_holds_for_all_its_rows() {
    let History { projects, upcoming, .. } = history("merged-cells.xlsx");
    let platform = projects.inputs().column("Platform").unwrap();
    assert_eq!(
        (projects.len(), platform.label(23), platform.label(24)),
        (48, Some("mobile"), upcoming.columns()[0].label(1))
    );
    assert_ne!(platform.label(23), platform.label(24));
}

#[test]
fn one_bad_end_costs_one_duration() {
    let history = history("end-before-start.csv");
    assert_eq!(history.projects.duration().unwrap().iter().flatten().count(), 23);
    assert!(is_noted(&history, "the end is before the start"));
}

#[test]
fn a_broken_effort_names_its_cell() {
    assert_refused(read("refuse-error-cells.xlsx"), &["C3", "#REF!"]);
    assert_refused(read("refuse-unsaved-formulas.xlsx"), &["C2", "formula with no saved value"]);
    assert_refused(crate::dataset("points,hours\n3,12\n5,#DIV/0!\n"), &["row 2", "#DIV/0!"]);
}

#[test]
fn a_huge_sheet_is_read_sparsely_or_refused() {
    for file in ["huge-stray-cell.xlsx", "huge-stray-cell.ods"] {
        let history = history(file);
        assert_eq!((history.projects.len(), history.upcoming.len(), input_names(&history)), (30, 3, vec!["points"]));
    }
    assert_refused(read("huge-repeated-cells.ods"), &["than the limit of"]);
}

#[test]
fn hours_already_spent_are_kept() {
    assert_eq!(history("own-hours-already-spent.csv").upcoming.spent().unwrap(), [Some(3000.0)]);
}

#[test]
fn an_estimate_of_zero_is_missing() {
    let projects = history("own-zero-estimate.csv").projects;
    let estimates = projects.expert().unwrap();
    assert_eq!((projects.effort()[0], estimates[0]), (2.0, Some(2.0)));
    assert_eq!(estimates.iter().filter(|estimate| estimate.is_none()).count(), 2);
}

#[test]
fn true_inputs_stay_and_a_person_is_a_category() {
    assert_eq!(input_names(&history("own-true-inputs.csv")), ["sites", "racks"]);
    let history = history("own-person-id.csv");
    assert_eq!(history.projects.inputs().column("AssignedToID").unwrap().kind(), Kind::Category);
    assert_eq!(history.people, ["AssignedToID"]);
}

#[test]
fn dates_alone_give_durations_with_their_hours() {
    let History { projects, upcoming, .. } = history("own-dates-only.csv");
    // From 1 March at 9:00 to 21 April at 16:00.
    assert_eq!(projects.target(), Target::Duration);
    assert!((projects.effort()[0] - (51.0 + 7.0 / 24.0)).abs() < 1e-9 && upcoming.size().is_some());
    let same_day = history("own-same-day.csv").projects;
    assert_eq!(same_day.duration().unwrap()[..2], [Some(1.0 / 24.0), Some(2.0 / 24.0)]);
}

#[test]
fn three_points_need_no_history() {
    std::assert_matches!(read("own-three-point.csv"), Err(Error::NoHistory { .. }));
    let given = sheet("own-three-point.csv").unwrap().three_points(&Roles::default()).unwrap().unwrap();
    assert_eq!(given.estimates, [[8.0, 16.0, 40.0], [16.0, 24.0, 80.0], [24.0, 40.0, 120.0]]);
    assert_eq!((given.unit, given.inputs.names().unwrap()[2].as_str()), (Some(EffortUnit::Hours), "Pay"));
}

#[test]
fn what_a_file_declares_holds() {
    assert_eq!(history("own-date-format.arff").projects.duration().unwrap()[0], Some(35.0));
    let regions = sheet("own-declared-labels.arff").unwrap().labels("region").unwrap();
    assert_eq!((regions[0].as_deref(), regions[12].as_deref()), (Some("NA"), None));
    assert_eq!(history("own-elapsed-days.xlsx").projects.duration().unwrap()[..2], [Some(6.0), Some(16.0)]);
}
