//! Neural networks and their hybrids with a forest.

mod benchmark;
mod grid;
mod leak_free;
mod leaks;
mod method;
mod optima;
mod repeats;
mod search;
mod sources;
mod tables;
#[cfg(test)]
mod tests;

use benchmark::Benchmark;
use effort_core::exhibit::{Exhibit, Section};
use effort_study::{Plan, Results, Work};
use grid::{Grid, Searched};
use method::Method;
use repeats::Repeats;

use crate::{Protocol, Reproduction, Request, Result};

const CITATION: &str = "The paper is “Empirical Comparison of Neural Network Architectures for Prediction of Software \
    Development Effort and Duration”.";

pub(crate) struct NeuralComparison;

impl Protocol for NeuralComparison {
    fn title(&self) -> &'static str {
        "Neural networks and their hybrids with a forest"
    }

    fn plan(&self, request: &Request) -> Result<Plan> {
        leak_free::plan(&Benchmark::all(request)?, request)
    }

    fn long_work(&self, request: &Request, work: &Work) -> Result<()> {
        let benchmarks = Benchmark::all(request)?;
        let searched = grid::search(&benchmarks, request, work);
        Repeats::run(&benchmarks, request, work).and(searched).map(drop)
    }

    fn reproduce(&self, request: &Request, leak_free: &Results, work: &Work) -> Result<Reproduction> {
        let benchmarks = Benchmark::all(request)?;
        let searched = grid::search(&benchmarks, request, work)?;
        let (p_values, repeats) = Repeats::run(&benchmarks, request, work)?.compare();
        let with_kelm = request.wants_model(&Method::Kelm.to_string());

        let mut reproduction = tables::compare(&benchmarks, &searched, leak_free);
        reproduction.rows.extend(p_values);
        reproduction.sections.insert(0, protocol(&benchmarks, &searched, request));
        reproduction.sections.extend(repeats);
        reproduction.sections.extend(with_kelm.then(|| leaks::section(&benchmarks, leak_free, request.seed)));
        reproduction.sections.extend(leak_free::section(leak_free));
        Ok(reproduction)
    }
}

/// What was run, what leaks, and what cannot be reached.
fn protocol(benchmarks: &[Benchmark], searched: &[Searched], request: &Request) -> Section {
    let tried: usize = searched.iter().flat_map(|searched| searched.optima.values()).map(|optima| optima.tried).sum();
    let extent = if request.full_grid {
        format!("This run tried {tried} configurations, with every value of the paper's grid.")
    } else {
        format!(
            "This run tried {tried} configurations from a part of the paper's grid: {}; and every value of the other \
            parameters, so all of it for the MLP and KELM. The best of fewer tries is worse. `--full-grid` tries all.",
            Grid::short().describe()
        )
    };
    let scale = "Every figure is taken on the effort, scaled so that a dataset's projects span 0 to 1. The leak-free \
        figure is the model's default mode on the same test rows and scale, with the dataset's usual inputs. Those \
        include Maxwell's size, which the paper leaves out.";
    let mut exhibits = Vec::from([CITATION, &extent, scale].map(|text| Exhibit::Text(text.to_owned())));
    let mut list = |title: &str, items: Vec<String>| {
        exhibits.extend((!items.is_empty()).then(|| Exhibit::List { title: title.to_owned(), items }));
    };
    let leaks = [
        "Four of China's inputs are the effort divided by a size.",
        "The scaler sees the test rows.",
        "For each measure, the test rows choose the best of up to 20,000 configurations.",
    ];
    list("The leaks in the printed and as-published figures", leaks.map(str::to_owned).into());
    let out_of_reach = [
        "A network's or a forest's figure is the luckiest of many random runs, so its digits cannot be matched.",
        "A forest on a random layer comes nowhere near the figures that are printed for ELM_RF on China.",
        "KELM has no randomness and matches, except for the MdAE on China and Maxwell, and for Desharnais, where it \
        gives the row that is printed for ELM_RF.",
        "The printed γ and λ are not those that give KELM's printed scores.",
    ];
    list("What cannot be reached", out_of_reach.map(str::to_owned).into());
    let others = benchmarks.iter().filter(|benchmark| !benchmark.is_own).map(|benchmark| benchmark.name().to_owned());
    list("Not in the paper, so split at random and without printed figures", others.collect());
    list("Searches that ended early", searched.iter().flat_map(|searched| searched.failures.clone()).collect());
    Section { title: "The paper's protocol".to_owned(), exhibits }
}
