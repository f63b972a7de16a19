//! Neuro-fuzzy models of effort and duration.

use effort_study::{Plan, Results, Work};

use crate::{Protocol, Reproduction, Request, Result};

pub(crate) struct NeuroFuzzy;

impl Protocol for NeuroFuzzy {
    fn title(&self) -> &'static str {
        "Neuro-fuzzy models of effort and duration"
    }

    fn plan(&self, _: &Request) -> Result<Plan> {
        Err(effort_core::Error::NotApplicable("this paper is not built yet".into()).into())
    }

    fn reproduce(&self, _: &Request, _: &Results, _: &Work) -> Result<Reproduction> {
        Err(effort_core::Error::NotApplicable("this paper is not built yet".into()).into())
    }
}
