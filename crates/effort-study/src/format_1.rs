//! The one step from a `study.json` of format 1 to today's. The saved pieces have not changed.

use serde_json::{Value, json};

/// Whatever is missing here is left for the reader of today's format to complain of.
pub(crate) fn migrate(study: &mut Value) {
    for task in study.get_mut("tasks").and_then(Value::as_array_mut).into_iter().flatten() {
        let times = task.pointer_mut("/projects/times").map_or_default(Value::take);
        if let Some(inputs) = task.pointer_mut("/projects/inputs").and_then(Value::as_object_mut) {
            inputs.insert("context".to_owned(), json!({ "times": times }));
        }
        if let Some(about) = task.get_mut("about").and_then(Value::as_object_mut) {
            let kind = about.remove("standing").unwrap_or_default();
            about.insert("kind".to_owned(), kind);
            if about.get("split").and_then(Value::as_str).is_some_and(|split| split.starts_with("time:")) {
                about.insert("window".to_owned(), json!("all"));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DatasetKind, Task, Window};

    #[test]
    fn a_split_in_time_keeps_its_times() {
        let mut study = json!({ "tasks": [{
            "name": "two",
            "about": {
                "tested": "two", "summary": "", "citation": null, "sha256": null, "standing": "synthetic",
                "overlaps": [], "notes": [], "split": "time:year",
            },
            "projects": {
                "inputs": { "columns": [], "rows": [1, 2], "names": null },
                "effort": [3.0, 4.0], "effort_unit": null, "duration": null, "duration_unit": null, "groups": null,
                "times": [2001.0, 2002.0], "expert": null,
            },
            "folds": [{ "repeat": 1, "fold": 1, "test": [1], "train": null }],
        }]});
        migrate(&mut study);
        let task: Task = serde_json::from_value(study["tasks"][0].take()).unwrap();
        assert_eq!(task.projects.times(), Some(&[2001.0, 2002.0][..]));
        assert_eq!((task.about.kind, task.about.window), (DatasetKind::Synthetic, Some(Window::All)));
    }
}
