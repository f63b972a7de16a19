//! Neural networks and their hybrids with a forest.

use effort_study::{Plan, Results, Work};

use crate::{Protocol, Reproduction, Request, Result};

pub(crate) struct NeuralComparison;

impl Protocol for NeuralComparison {
    fn title(&self) -> &'static str {
        "Neural networks and their hybrids with a forest"
    }

    fn plan(&self, _: &Request) -> Result<Plan> {
        Err(effort_core::Error::NotApplicable("this paper is not built yet".into()).into())
    }

    fn reproduce(&self, _: &Request, _: &Results, _: &Work) -> Result<Reproduction> {
        Err(effort_core::Error::NotApplicable("this paper is not built yet".into()).into())
    }
}
