//! Other trackers, languages and units than those of the files in `tests/cases`.

use effort_core::{EffortUnit, Kind, Projects, Role, Target};
use effort_sheets::{Format, History, Roles, Sheet, ShortUnit, Stage};

use crate::{counts, dataset, dataset_with, input_names, is_noted, sheet};

/// Each of these has two finished tickets of 2.5 and 16 hours, and one open one.
#[test]
fn each_export_gives_hours() {
    for (export, inputs) in [
        (
            "Title,Description,Issue ID,URL,State,Author Username,Created At (UTC),Closed At (UTC),Weight,Labels,Time Estimate,Time Spent\n\
             Fix login,Hangs,1,u,Closed,ann,2025-01-13 09:00:00,2025-01-14 09:00:00,1,\"bug,ui\",7200,9000\n\
             Add search,Fast,2,u,Closed,bo,2025-01-14 09:00:00,2025-01-20 09:00:00,5,feature,0,57600\n\
             Old idea,No,3,u,Closed,bo,2025-01-14 09:00:00,2025-01-21 09:00:00,5,feature,0,0\n\
             Add export,CSV,4,u,Open,bo,2025-01-15 09:00:00,,3,feature,28800,0\n",
            "Title,Description,Weight,Labels,Time Estimate",
        ),
        (
            "Zusammenfassung;Vorgangsschlüssel;Status;Lösung;Erstellt;Erledigt;Sprint;Sprint;Stichwörter;Stichwörter;Benötigte Zeit\n\
             Anmeldung;AB-1;Fertig;Fertig;13/Mär/25 9:30 AM;14/Okt/25 1:30 PM;S1;S2;ui;;9000\n\
             Suche;AB-2;Abgenommen;Fertig;13/Mai/25 9:30 AM;14/Dez/25 1:30 PM;S2;;ui;api;57600\n\
             Doppelt;AB-3;Fertig;Duplikat;13/Mai/25 9:30 AM;14/Dez/25 1:30 PM;S2;;ui;;600\n\
             Export;AB-4;Im Test;;13/Mai/25 9:30 AM;;S2;;api;;3600\n",
            "Zusammenfassung,Stichwörter",
        ),
        (
            "Yhteenveto,Avain,Tila,Arvio,Käytetty aika,Σ Arvio,Σ Käytetty aika\n\
             Kirjaus,AB-1,Valmis,28800,9000,28800,9000\nHaku,AB-2,Valmis,28800,57600,28800,57600\nVienti,AB-3,Uusi,28800,,28800,\n",
            "Arvio",
        ),
        (
            "Task ID,Task Name,Status,Date Created,Date Created Text,Time Spent,Time Spent Text\n\
             a1,Login,complete,1736760600000,Monday,9000000,2h 30m\nb2,Search,complete,1736860600000,Tuesday,57600000,16h\n\
             c3,Export,to do,1736960600000,Wednesday,,\n",
            "Task Name",
        ),
        ("task,points,time spent (min)\nLogin,1,150\nSearch,5,960\nExport,3,\n", "points"),
        ("task,points,minutes\nLogin,1,150\nSearch,5,960\nExport,3,\n", "points"),
        ("task,points,hours\n,,(minutes)\nLogin,1,150\nSearch,5,960\nExport,3,\n", "points"),
        ("tâche;points;temps passé\nLogin;1;2,5 h\nSearch;5;2 j\nExport;3;\n", "points"),
        ("task,points,spent time\nLogin,1,PT2H30M\nSearch,5,0 days 16:00:00\nExport,3,\n", "points"),
        ("task,points,logged time\nLogin,1,2h30\nSearch,5,\"1 day, 8 hours\"\nExport,3,\n", "points"),
    ] {
        let history = dataset(export).unwrap_or_else(|error| panic!("{error}\n{export}"));
        let found = (history.projects.effort(), history.projects.effort_unit(), history.upcoming.len());
        assert_eq!(found, (&[2.5, 16.0][..], Some(EffortUnit::Hours), 1), "{export}");
        assert_eq!(input_names(&history).join(","), inputs, "{export}");
    }
}

#[test]
fn an_unknown_language_is_read_by_its_structure() {
    let ticket =
        |n: usize| format!("AB-{n},Lezárva,2025.01.{n:02}. 09:30,2025.02.{n:02}. 09:30,7200,{0},7200,{0}\n", 3600 * n);
    let done: String = (1..=12).map(ticket).collect();
    let history = dataset(format!(
        "Kulcs,Állapot,Létrehozva,Megoldva,Becslés,Idő,Σ Becslés,Σ Idő\n{done}AB-13,Folyamatban,2025.02.01. 09:30,,7200,1800,7200,1800\n"
    ))
    .unwrap();
    assert_eq!((history.projects.effort()[11], history.projects.expert().unwrap()[0]), (12.0, Some(2.0)));
    assert_eq!((history.upcoming.spent().unwrap(), history.projects.ends().is_some()), (&[Some(0.5)][..], true));
}

#[test]
fn quarters_of_an_hour_on_tickets_are_minutes() {
    let rows: String = (1..=10).map(|n| format!("AB-{n},{}\n", 45 * n)).collect();
    assert_eq!(dataset(format!("Issue Id,Spent time\n{rows}")).unwrap().projects.effort()[..2], [0.75, 1.5]);
}

#[test]
fn the_user_settles_a_unit() {
    let effort = |text: &str, roles: Roles| dataset_with(text, &roles).unwrap().projects.effort().to_vec();
    let format = Format { hours_per_day: Some(7.5), days_per_week: Some(4.0), ..Format::default() };
    assert_eq!(effort("task,time spent\nA,1w 2d 4h\n", Roles { format, ..Roles::default() }), [49.0]);
    assert_eq!(
        effort("task,time spent\nA,90\n", Roles { logged_in: Some(ShortUnit::Minutes), ..Roles::default() }),
        [1.5]
    );
    let hours = Roles { effort_unit: Some(EffortUnit::Hours), ..Roles::default() };
    assert_eq!(effort("Issue key,Time Spent\nAB-1,7200\n", hours), [7200.0]);
    assert_eq!(effort("Issue key,Time Spent\nAB-1,12\nAB-2,3\n", Roles::default()), [12.0, 3.0]);
    assert_eq!(effort("project,effort\nA,7200\nB,3600\n", Roles::default()), [7200.0, 3600.0]);
}

#[test]
fn a_saved_model_reads_an_estimate_as_its_history_did() {
    let history =
        dataset("Issue key,Original estimate,Time Spent\nAB-1,7200,9000\nAB-2,28800,57600\n").unwrap().projects;
    for written in ["14400", "4h", "4"] {
        let next = Sheet::from_pairs([("Original estimate", written)]).unwrap();
        let (inputs, _) = next.upcoming(&history.inputs().fields(), &history, &Roles::default()).unwrap();
        assert_eq!(inputs.columns()[0].number(0), Some(4.0), "{written}");
    }
}

const GITHUB: &str = r#"[
  {"number": 3, "title": "Add export", "state": "OPEN", "stateReason": "", "createdAt": "2025-01-15T09:00:00Z", "closedAt": null,
   "labels": [{"id": "x", "name": "good first, really"}], "milestone": {"number": 1, "title": "v2"}, "comments": [{"body": "Soon"}]},
  {"number": 2, "title": "Old idea", "state": "CLOSED", "stateReason": "NOT_PLANNED", "createdAt": "2025-01-14T09:00:00Z",
   "closedAt": "2025-01-20T09:00:00Z", "labels": [], "milestone": null, "comments": []},
  {"number": 1, "title": "Fix login", "state": "CLOSED", "stateReason": "COMPLETED", "createdAt": "2025-01-13T09:00:00Z",
   "closedAt": "2025-01-14T21:00:00Z", "labels": [{"name": "bug"}, {"name": "ui"}], "milestone": null, "comments": []}
]"#;

#[test]
fn github_issues_are_read_from_json() {
    let history = dataset(GITHUB).unwrap();
    assert_eq!((history.projects.target(), history.projects.effort()), (Target::Duration, &[1.5][..]));
    assert_eq!(input_names(&history), ["labels", "title"]);
    assert_eq!(history.upcoming.columns()[0].tags_of(0).len(), 1);
    let (tickets, _) = sheet(GITHUB).unwrap().tickets(&Roles::default()).unwrap();
    assert_eq!(tickets.iter().map(|it| it.stage).collect::<Vec<_>>(), [Stage::Open, Stage::Abandoned, Stage::Finished]);
    assert_eq!((tickets[0].key.as_deref(), tickets[0].release.as_deref()), (Some("3"), Some("v2")));
}

#[test]
fn linear_has_points_and_no_hours() {
    let history = dataset(
        "ID,Title,Status,Estimate,Cycle Number,Created,Started,Completed,Canceled\n\
         ENG-1,Login,Done,2,4,Mon Mar 03 2025 07:00:00 GMT+0700 (Indochina Time),2025-03-04T06:00:00.000Z,2025-03-06T18:00:00.000Z,\n\
         ENG-2,Idea,Parked,3,4,2025-03-04T06:00:00.000Z,,,2025-03-05T06:00:00.000Z\n\
         ENG-3,Export,Todo,5,5,2025-03-05T06:00:00.000Z,,,\n",
    )
    .unwrap();
    assert_eq!((history.projects.effort(), history.upcoming.len()), (&[2.5][..], 1));
    assert_eq!(history.upcoming.size().unwrap().number(0), Some(5.0));
}

#[test]
fn bookkeeping_is_never_an_input() {
    let names = "Rank,Custom field (Global Rank),Last updater,Days since last comment,Sprint,Votes,Comment,Watchers,Fix Version/s";
    let history = dataset(format!(
        "Issue key,Time Spent,Priority,{names}\nAB-1,3600,Major,7,3,a,9,S1,2,x,1,v1\nAB-2,7200,Major,2,5,a,4,S1,0,x,3,v1\n"
    ));
    assert_eq!(input_names(&history.unwrap()), ["Priority"]);
}

#[test]
fn dates_in_other_languages_are_read() {
    for written in [
        "13/janv./25 9:30 PM",
        "13 de enero de 2025 21:30",
        "13. Januar 2025, 21:30",
        "13/янв/25 21:30",
        "2025年1月13日 21:30",
        "13/一月/25 9:30 下午",
        "2025-01-13T21:30:00+01:00",
        "Jan 13, 2025 at 9:30 PM",
    ] {
        let day = Sheet::new("plan", ["created"], [[written]]).unwrap().dates("created").unwrap()[0].unwrap();
        assert!((day - (20_101.0 + 21.5 / 24.0)).abs() < 1e-9, "{written}");
    }
}

const POINTED: &str = "\
Issue key,Summary,Description,Status,Comment,Time Spent,Custom field (Story Points),Custom field (Story point estimate)
AB-6,Add a report,With charts,To Do,,,,
AB-5,Add sharing,By link,To Do,,,,8
AB-4,Tidy the menu,,Done,Looks fine,3600,,0
AB-3,Drop the cache,,Won't Do,No,,,
AB-2,Add search,Full text,Done,Took long,57600,,5
AB-1,Fix login,It hangs,Done,Easy,9000,,1
";

#[test]
fn points_are_a_target_whether_or_not_a_ticket_is_finished() {
    let history = dataset_with(POINTED, &Roles::with_effort("story points")).unwrap();
    let History { projects, upcoming, .. } = &history;
    assert_eq!(
        (projects.target(), projects.effort(), upcoming.rows()),
        (Target::StoryPoints, &[8.0, 5.0, 1.0][..], &[1][..])
    );
    assert_eq!(input_names(&history), ["Summary", "Description"]);
    assert!(
        projects.inputs().fields().iter().all(|field| field.kind == Kind::Text)
            && is_noted(&history, "row 3: left out")
    );
    // The keys run backwards, so the first row is the latest.
    assert_eq!((projects.times().unwrap(), upcoming.times().unwrap()), (&[5.0, 2.0, 1.0][..], &[6.0][..]));

    let plain = "issuekey,title,description,storypoint\nAB-7,Login,,3\nAB-2,Search,,5\nAB-9,Export,,\n";
    let projects = dataset_with(plain, &Roles::with_effort("storypoint")).unwrap().projects;
    assert_eq!((projects.effort_unit(), projects.times().unwrap()), (Some(EffortUnit::StoryPoints), &[1.0, 2.0][..]));
}

#[test]
fn a_least_and_a_most_estimate_are_a_figure_to_beat() {
    let history = dataset("task,min hours,max hours,actual hours\nA,4,8,7\nB,10,30,18\nC,2,4,\n").unwrap();
    assert_eq!(history.projects.expert().unwrap(), [Some(6.0), Some(20.0)]);
    let likely = dataset("task,optimistic,most likely,pessimistic,hours\nA,4,5,8,7\nB,10,15,30,18\n").unwrap().projects;
    assert_eq!(likely.inputs().column("most likely").unwrap().role, Role::Expert);
}

#[test]
fn thousands_of_clients_are_a_category() {
    for name in ["client", "client id"] {
        let row = |row: usize| [format!("C{}", row % 3000), (row * 7 % 13 + 1).to_string()];
        let history = Sheet::new("log", [name, "hours"], (0..21_000).map(row)).unwrap().history(&Roles::default());
        assert_eq!(input_names(&history.unwrap()), [name]);
    }
    assert_eq!(counts("project,points,hours\nA,1,4\nA,1,4\nA,2,9\nA,3,11\nB,2,7\nB,3,14\nB,5,22\n"), (7, 0));
}

#[test]
#[ignore = "needs the real logs"]
fn a_real_jira_export_is_read_in_hours() {
    let mirror = std::path::PathBuf::from(std::env::var_os("EFFORT_DATA_MIRROR").unwrap());
    let history =
        effort_sheets::read(mirror.join("../logs/jira-export.csv")).unwrap().history(&Roles::default()).unwrap();
    // Counted with Python's csv module: 19 of the 873 tickets have a resolution other than Fixed or Complete.
    assert!((854..=859).contains(&history.projects.len()), "{}", history.projects.len());
    assert_eq!(history.projects.effort_unit(), Some(EffortUnit::Hours));
    assert!((1.0..4.0).contains(&effort_core::summary::median(history.projects.effort().iter().copied())));
    let is_later = |name: &&str| {
        ["Rank", "Last", "comment", "Σ", "Remaining", "Ratio", "Votes"].iter().any(|part| name.contains(part))
    };
    assert_eq!(input_names(&history).into_iter().find(is_later), None);
    assert_eq!(history.projects.inputs().column("Component/s").unwrap().kind(), Kind::Tags);
    assert!(effort_sheets::brief(&history.notes, |setting| setting.name().into()).len() < 12);
}

#[test]
fn new_rows_are_read_with_the_units_and_the_working_day_of_the_history() {
    let estimates = |history: &History, text: &str| {
        let saved: Projects = serde_json::from_str(&serde_json::to_string(&history.projects).unwrap()).unwrap();
        let (upcoming, _) = sheet(text).unwrap().upcoming(&saved.inputs().fields(), &saved, &Roles::default()).unwrap();
        let column = upcoming.columns().iter().find(|column| column.role == Role::Expert).unwrap();
        column.number(0).unwrap()
    };
    let rows = (1..=12).map(|task| format!("AB-{task},{},{}\n", 60 * task, 60 * task + 15 * (task * task % 7)));
    let in_minutes = dataset(format!("key,estimate,time spent\n{}", String::from_iter(rows))).unwrap();
    assert_eq!(in_minutes.projects.effort()[0], 1.25);
    for (cell, hours) in [("15", 0.25), ("90", 1.5), ("2h", 2.0), ("2.5", 2.5)] {
        assert_eq!(estimates(&in_minutes, &format!("key,estimate\nAB-20,{cell}\n")), hours, "{cell}");
    }

    let roles = Roles { format: Format { hours_per_day: Some(6.0), ..Format::default() }, ..Roles::default() };
    let in_short_days = dataset_with("estimate (days),hours\n1,7\n2,11\n3,20\n5,28\n", &roles).unwrap();
    assert_eq!(estimates(&in_short_days, "task,estimate (days)\nNext,4\n"), 24.0);
}

#[test]
fn rows_that_are_all_under_way_keep_their_hours_so_far() {
    let history = dataset("points,hours\n3,10\n5,22\n8,30\n").unwrap().projects;
    for status in ["In progress", "Ongoing", "Started"] {
        let next = sheet(format!("points,status,hours\n3,{status},40\n")).unwrap();
        let (upcoming, _) = next.upcoming(&history.inputs().fields(), &history, &Roles::default()).unwrap();
        assert_eq!(upcoming.spent(), Some(&[Some(40.0)][..]), "{status}");
    }
}
