//! The wrapper around a learner: tuning, two targets and parameters by name.

use approx::assert_relative_eq;
use effort_core::{
    Catalogue, Entry, Learner, Setting, Training, conformance,
    linear::{LinearFit, Regression},
    prelude::*,
};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct Ridge {
    penalty: Choice<f64>,
}

impl Learner for Ridge {
    type Fitted = LinearFit;

    fn validate(&self) -> Result<()> {
        Error::unless_positive("penalty", self.penalty.value())
    }

    fn grid(&self) -> Vec<Self> {
        self.penalty.each().map(|penalty| Self { penalty }).collect()
    }

    fn learn(&self, data: &Training, _: Seed) -> Result<LinearFit> {
        Ok(Regression::new(data.x(), data.target(), self.penalty.value())?.fit)
    }
}

fn catalogue() -> Catalogue {
    Catalogue::default().with(Entry::new("ridge", "", Ridge { penalty: [1e6, 1e-9].into() }))
}

#[test]
fn a_learner_conforms() {
    conformance::check(&catalogue().entries()[0]);
}

#[test]
fn tuning_finds_the_exact_law_of_each_target() {
    let inputs = Inputs::new([Column::size("size", [1.0, 4.0, 9.0, 16.0, 25.0, 36.0])]).unwrap();
    let history = Projects::new(inputs, [2.0, 8.0, 18.0, 32.0, 50.0, 72.0]).unwrap();
    let history = history.with_duration([Some(1.0), Some(2.0), None, Some(4.0), Some(5.0), Some(6.0)]).unwrap();
    let model = catalogue().entries()[0].fit(&history, Seed(1)).unwrap();
    let estimates = model.predict(&Inputs::new([Column::size("size", [100.0])]).unwrap()).unwrap();
    assert_relative_eq!(estimates.effort[0], 200.0, max_relative = 1e-6);
    assert_relative_eq!(estimates.duration.unwrap()[0], 10.0, max_relative = 1e-6);
    assert_eq!(model.settings(), [Setting::new("penalty", "1e-9")]);
}

#[test]
fn a_parameter_is_set_by_name_or_refused() {
    let set = |assignment| {
        let mut catalogue = catalogue();
        catalogue.set(assignment).map(|()| catalogue.entries()[0].parameters()["penalty"].to_string())
    };
    assert_eq!(set("ridge.penalty=.5").unwrap(), "0.5");
    assert_eq!(set("ridge.penalty=1,2").unwrap(), "[1.0,2.0]");
    for (assignment, cause) in [
        ("rigde.penalty=1", "did you mean `ridge`?"),
        ("ridge.penality=1", "did you mean `penalty`?"),
        ("ridge.penalty=-1", "must be above zero"),
        ("ridge.penalty=much", "expected a number"),
        ("ridge.penalty=[]", "the list is empty"),
        ("ridge", "MODEL.PARAM=VALUE"),
    ] {
        let message = set(assignment).unwrap_err().to_string();
        assert!(message.contains(cause), "{assignment}: {message}");
    }
}
