//! Taguchi networks on three size models.

use effort_study::{Plan, Results, Work};

use crate::{Protocol, Reproduction, Request, Result};

pub(crate) struct TaguchiThreeModels;

impl Protocol for TaguchiThreeModels {
    fn title(&self) -> &'static str {
        "Taguchi networks on three size models"
    }

    fn plan(&self, _: &Request) -> Result<Plan> {
        Err(effort_core::Error::NotApplicable("this paper is not built yet".into()).into())
    }

    fn reproduce(&self, _: &Request, _: &Results, _: &Work) -> Result<Reproduction> {
        Err(effort_core::Error::NotApplicable("this paper is not built yet".into()).into())
    }
}
