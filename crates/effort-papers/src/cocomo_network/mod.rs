//! COCOMO as a back-propagation network.

use effort_study::{Plan, Results, Work};

use crate::{Protocol, Reproduction, Request, Result};

pub(crate) struct CocomoNetwork;

impl Protocol for CocomoNetwork {
    fn title(&self) -> &'static str {
        "COCOMO as a back-propagation network"
    }

    fn plan(&self, _: &Request) -> Result<Plan> {
        Err(effort_core::Error::NotApplicable("this paper is not built yet".into()).into())
    }

    fn reproduce(&self, _: &Request, _: &Results, _: &Work) -> Result<Reproduction> {
        Err(effort_core::Error::NotApplicable("this paper is not built yet".into()).into())
    }
}
