//! `fit`, `predict` and `estimate`, on a small synthetic sheet.

use std::{fs, process::Output};

use serde_json::Value;
use tempfile::TempDir;

/// Effort is 10 hours a point, times 2 or 1/2 in turn, and each size comes twice. So the power law is exactly 10 hours
/// a point, and the duration is exactly the root of the size.
fn sheet() -> String {
    let rows = [2, 3, 4, 5, 6, 8].into_iter().flat_map(|root: u32| {
        let points = root * root;
        [("a", 20, "web"), ("b", 5, "core")]
            .map(|(twin, rate, team)| format!("P{root}{twin},{points},{team},{root},{}\n", points * rate))
    });
    rows.fold("project,points,team,duration,hours\n".to_owned(), |text, row| text + &row)
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("past.csv", &sheet());
        folder
    }

    fn fitted(model: &str) -> Self {
        let folder = Self::new();
        folder.ok(&format!("fit past.csv --target hours --model {model} -o model.json"));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, line: &str) -> Output {
        crate::effort().current_dir(&self.0).args(line.split(' ')).output().unwrap()
    }

    fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --format json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && output.stdout.is_empty() && message.contains(cause), "{message}");
    }
}

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() / expected - 1.0).abs() < 1e-6, "{value} is not {expected}");
}

#[test]
fn one_project_gets_effort_duration_cost_and_a_chance() {
    let forecast = Folder::fitted("power-law").json("predict model.json Points=49 --rate 100 --budget 49000");
    let project = &forecast["projects"][0];
    assert_near(&project["effort"]["estimate"], 490.0);
    assert_near(&project["duration"]["estimate"], 7.0);
    assert_near(&project["cost"]["estimate"], 49_000.0);
    assert_near(&project["chance_within_budget"], 0.5);
    // Every past project misses the law by a factor of two, and by more when it is held out.
    assert!(
        project["effort"]["lower"].as_f64().unwrap() < 245.0 && project["effort"]["upper"].as_f64().unwrap() > 980.0
    );
}

#[test]
fn a_file_may_have_its_columns_in_any_order_and_gets_a_total() {
    let folder = Folder::fitted("power-law");
    folder.write("new.csv", "TEAM,project,points\nweb,=Atlas,9\nmobile,Borealis,100\n");
    let csv = folder.ok("predict model.json new.csv --format csv");
    assert!(csv.starts_with("row,effort,effort_lower,effort_upper,") && csv.contains(",'=Atlas,"), "{csv}");
    let forecast = folder.json("predict model.json new.csv");
    assert_near(&forecast["total"]["sum_of_estimates"], 1090.0);
    assert_eq!(forecast["projects"][0]["outside"], serde_json::json!([]));
    let outside = ["points is 100, above the highest so far (64)", "team `mobile` is new"];
    assert_eq!(forecast["projects"][1]["outside"], serde_json::json!(outside));
}

#[test]
fn an_explanation_has_the_factor_of_each_input_and_the_nearest_projects() {
    let forecast = Folder::fitted("power-law").json("predict model.json points=64 team=web --explain");
    let explanation = &forecast["projects"][0]["explanation"];
    assert_eq!(explanation["influences"].as_array().unwrap().len(), 1);
    assert_near(&explanation["influences"][0]["factor"], 64.0 / 25.0);
    assert_eq!(explanation["similar"][0]["name"], "P8a");
}

#[test]
fn a_level_past_the_history_is_refused_with_the_projects_that_it_needs() {
    Folder::fitted("power-law").refuses("predict model.json points=9 --level 0.95", "at least 19 projects");
}

#[test]
fn misspelt_names_get_the_nearest_match() {
    let folder = Folder::fitted("power-law");
    folder.refuses("predict model.json piants=9", "did you mean `points`?");
    folder.refuses("fit past.csv --model forrest -o other.json", "did you mean `forest`?");
    folder.refuses("fit past.csv --target huors -o other.json", "did you mean `hours`?");
}

#[test]
fn the_summary_says_when_the_model_does_not_beat_the_median() {
    let folder = Folder::new();
    let summary = folder.ok("fit past.csv --target hours -o model.json");
    assert!(summary.contains("`auto` beats the median") && summary.contains("power-law"), "{summary}");
    // Two rows of each size have efforts 10 and 1000, so a row's twin can only mislead.
    let rows: String = (1..=6).map(|size| format!("{size},10\n{size},1000\n{size},100\n")).collect();
    folder.write("noise.csv", &format!("points,hours\n{rows}"));
    let summary = folder.ok("fit noise.csv --model analogy --set analogy.k=1 -o model.json");
    assert!(summary.contains("`analogy` does not beat the median"), "{summary}");
}

#[test]
fn estimate_learns_and_answers_from_one_sheet() {
    let folder = Folder::new();
    folder.write("all.csv", &(sheet() + "<b>Atlas</b>,49,web,,\n"));
    let forecast = folder.json("estimate all.csv --target hours --model power-law --report page.html");
    assert_eq!(
        (&forecast["projects"][0]["name"], &forecast["projects"][0]["row"]),
        (&"<b>Atlas</b>".into(), &13.into())
    );
    assert_near(&forecast["projects"][0]["effort"]["estimate"], 490.0);
    let page = folder.read("page.html");
    assert!(page.contains("&lt;b&gt;Atlas") && !page.contains("<b>Atlas"));
    folder.ok("estimate all.csv --target hours --report page.html");
    folder.refuses("estimate past.csv --target hours", "nothing to estimate");
}

#[test]
fn bad_input_changes_no_file() {
    let folder = Folder::fitted("median");
    let model = folder.read("model.json");
    folder.write("bad.csv", &sheet().replace("P3a,9,", "P3a,inf,"));
    folder.refuses("fit bad.csv --target hours -o model.json", "points");
    folder.refuses("fit past.csv --target hours -o past.csv", "is not a model file");
    folder.refuses("estimate past.csv --report past.csv", "is not a report");
    assert_eq!((folder.read("model.json"), folder.read("past.csv")), (model.clone(), sheet()));
    folder.write("cut.json", &model[..model.len() / 2]);
    folder.refuses("predict cut.json points=9", "cut.json: the model file is cut off");
}

#[test]
fn the_lists_and_completions_name_what_there_is() {
    let folder = Folder::new();
    let models = folder.ok("models");
    assert!(effort::catalogue().entries().iter().all(|entry| models.contains(&entry.name)));
    let datasets = folder.ok("datasets");
    assert!(datasets.contains("desharnais") && datasets.contains("synthetic-"));
    assert!(folder.ok("completions bash").contains("--budget"));
}
