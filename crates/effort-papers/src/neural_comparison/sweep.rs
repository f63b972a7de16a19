//! The grid on every dataset and from several seeds, as pieces of work that are saved.

use effort_core::exhibit::{Cell, Exhibit, Table};
use effort_study::Work;
use itertools::Itertools;

use super::{
    benchmark::{Benchmark, Leaks},
    grid::{Extent, SearchFamily},
    optima::Optima,
    run::best_of,
    search::Search,
};
use crate::{Request, Result};

/// Unless the request says how many seeds, a family has as many as take so many seconds together.
const REPEAT_SECONDS: f64 = 15.0;
/// On the short grid it has at least so many.
const MIN_SHORT_SEEDS: usize = 3;

/// One way through the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    /// The short grid, as published.
    Short,
    /// The short grid from the same seeds, without the leaks.
    LeakFree,
    /// The full grid, as published.
    Full,
}

/// What one family gave on one dataset.
pub(super) struct Searched {
    /// The dataset's place among the benchmarks.
    pub benchmark: usize,
    pub family: SearchFamily,
    /// The best points from each seed.
    pub seeds: Vec<Optima>,
}

/// What each way through the grid gave.
pub(super) struct Sweeps {
    pub short: Vec<Searched>,
    pub leak_free: Vec<Searched>,
    /// Empty unless the request asks for the full grid.
    pub full: Vec<Searched>,
}

impl Sweeps {
    pub fn run(benchmarks: &[Benchmark], request: &Request, work: &Work) -> Result<Self> {
        let [short, leak_free, full] =
            [Pass::Short, Pass::LeakFree, Pass::Full].map(|pass| pass.run(benchmarks, request, work));
        Ok(Self { short: short?, leak_free: leak_free?, full: full? })
    }

    /// How much of the grid was searched as published, and from how many seeds.
    pub fn account(&self, benchmarks: &[Benchmark]) -> [Exhibit; 2] {
        let header = ["dataset", "grid", "first stage", "widths to", "points", "seeds"];
        let mut table = Table::new("What this run searched", header);
        let passes = [("full", &self.full), ("short", &self.short)];
        for (extent, Searched { benchmark, family, seeds }) in
            passes.iter().flat_map(|(name, pass)| pass.iter().map(move |one| (*name, one)))
        {
            let widest = family.searches.iter().filter_map(Search::width).max();
            let points: usize = family.readings().map(|(method, reading)| family.points(method, reading)).sum();
            let names = [benchmarks[*benchmark].name(), extent, family.name].map(Cell::from);
            table.push(names.into_iter().chain([widest.into(), points.into(), seeds.len().into()]));
        }
        let text = "The short grid has every epoch count, tree count and depth, but one seed of the forest and only the \
            cheaper widths. The best of fewer points is worse, so what it does not reach the full grid may. In the paper \
            each point starts from its own random weights. Here each width and epoch count does. The forests of one \
            width and epoch count share their network, since a start for each of them would take days.";
        [Exhibit::Text(text.to_owned()), table.into()]
    }

    /// The searches that ended early, each with its reason.
    pub fn failures(&self, benchmarks: &[Benchmark]) -> Vec<String> {
        let searched = self.full.iter().chain(&self.short).chain(&self.leak_free);
        let failures = searched.flat_map(|Searched { benchmark, seeds, .. }| {
            let reasons = seeds.iter().flat_map(|optima| &optima.failures);
            reasons.map(|reason| format!("a search on {} ended early, at {reason}", benchmarks[*benchmark].name()))
        });
        failures.unique().collect()
    }
}

/// Some searches of a family, from one seed.
struct Piece<'a> {
    /// The family's place among those that are searched.
    place: usize,
    benchmark: &'a Benchmark,
    family: &'a str,
    searches: &'a [Search],
    repeat: usize,
}

impl Piece<'_> {
    fn key(&self) -> String {
        let widths = self.searches.iter().filter_map(Search::width).join(",");
        format!("{} {} {widths} seed {}", self.benchmark.name(), self.family, self.repeat)
    }

    fn seconds(&self) -> f64 {
        self.searches.iter().map(|search| search.seconds(self.benchmark)).sum()
    }
}

impl Pass {
    fn stage(self) -> &'static str {
        match self {
            Self::Short => "a part of the paper's grid",
            Self::LeakFree => "that part without the leaks",
            Self::Full => "the paper's whole grid",
        }
    }

    /// The families that it searches on a dataset. The full grid leaves out those of which the short one has all.
    fn families(self, benchmark: &Benchmark, request: &Request) -> Vec<SearchFamily> {
        let of_extent =
            |extent| SearchFamily::all(benchmark, extent, |method| request.wants_model(&method.to_string()));
        let short = of_extent(Extent::Short);
        match self {
            Self::Short | Self::LeakFree => short,
            Self::Full if !request.full_grid => Vec::new(),
            Self::Full => of_extent(Extent::Full).into_iter().filter(|family| !short.contains(family)).collect(),
        }
    }

    /// From how many seeds a family is searched.
    fn repeats(self, family: &SearchFamily, benchmark: &Benchmark, request: &Request) -> usize {
        let is_certain = self != Self::LeakFree && matches!(family.searches[..], [Search::Kernel(_)]);
        let least = if self == Self::Full { 1 } else { MIN_SHORT_SEEDS };
        let affordable = (REPEAT_SECONDS / family.seconds(benchmark)) as usize;
        match request.seeds {
            _ if is_certain => 1,
            Some(seeds) => seeds.get(),
            None => affordable.clamp(least, Request::DEFAULT_SEEDS),
        }
    }

    /// Searches each family on each benchmark.
    fn run(self, benchmarks: &[Benchmark], request: &Request, work: &Work) -> Result<Vec<Searched>> {
        let mut searched = Vec::new();
        for (index, benchmark) in benchmarks.iter().enumerate() {
            searched.extend(self.families(benchmark, request).into_iter().map(|family| {
                let seeds = vec![Optima::default(); self.repeats(&family, benchmark, request)];
                Searched { benchmark: index, family, seeds }
            }));
        }
        let mut pieces = Vec::new();
        for (place, Searched { benchmark, family, seeds }) in searched.iter().enumerate() {
            // Without the leaks, a point is chosen among all the family's widths before it is fitted again.
            let together = if self == Self::LeakFree { family.searches.len() } else { 1 };
            let (benchmark, parts) = (&benchmarks[*benchmark], family.searches.chunks(together));
            let piece = |(repeat, searches)| Piece { place, benchmark, family: family.name, searches, repeat };
            pieces.extend((0..seeds.len()).cartesian_product(parts).map(piece));
        }
        if pieces.is_empty() {
            return Ok(Vec::new());
        }
        pieces.sort_by(|a, b| b.seconds().total_cmp(&a.seconds()));

        let (seeds, leaks) = (request.each_seed(), if self == Self::LeakFree { Leaks::NONE } else { Leaks::ALL });
        let found = work.run(self.stage(), &pieces, Piece::key, |Piece { benchmark, searches, repeat, .. }| {
            best_of(searches, benchmark, leaks, benchmark.seed(seeds[*repeat]))
        })?;

        // A tie goes to the narrower network.
        let places = pieces.iter().map(|piece| (piece.place, piece.repeat, piece.searches[0].width()));
        for ((place, repeat, _), optima) in places.zip(found).sorted_by_key(|(order, _)| *order) {
            searched[place].seeds[repeat].merge(optima);
        }
        Ok(searched)
    }
}
