//! Carrying a search out.

use effort_core::{Result, Seed};
use effort_forest::Growth;
use effort_hybrid::{ElmFit, Features};
use effort_kernel::{KelmPoint, RandomLayer};
use effort_neural::{Network, Trainer};
use itertools::{Itertools, iproduct};
use ndarray::{Array2, Array3, ArrayView1, s};

use super::{
    benchmark::{Arrays, Benchmark, Leaks},
    method::{ForestPoint, Method, Point, Reading},
    optima::{Optima, Optimum},
    search::{Forests, Networks, Search},
};

/// The best points of `searches`, with their estimates for the test rows.
///
/// Without the leak of choice, a quarter of the training rows chooses each point, which is then fitted to all of them.
pub(super) fn best_of(searches: &[Search], benchmark: &Benchmark, leaks: Leaks, seed: Seed) -> Optima {
    let whole = benchmark.arrays(&benchmark.fold, leaks);
    if leaks.choice {
        return run_all(searches, &whole, seed);
    }
    let mut chosen = match benchmark.inner_fold(seed.split("inner fold")) {
        Ok(inner) => run_all(searches, &benchmark.arrays(&inner, leaks), seed),
        Err(error) => Optima { best: Vec::new(), failures: vec![error.to_string()] },
    };
    let mut refitted: Vec<Optimum> = Vec::new();
    for Optimum { method, reading, measure, point, .. } in std::mem::take(&mut chosen.best) {
        let is_same = |other: &&Optimum| (other.method, other.reading, other.point) == (method, reading, point);
        let estimates = refitted.iter().find(is_same).map(|other| other.estimates.clone()).or_else(|| {
            let is_its = |search: &&Search| search.points(method, reading) > 0 && search.width() == point.width;
            let mut alone = run_all(&[searches.iter().find(is_its)?.narrowed_to(point, reading)], &whole, seed);
            chosen.failures.append(&mut alone.failures);
            Some(alone.best.pop()?.estimates)
        });
        refitted.extend(estimates.and_then(|estimates| {
            let score = measure.of(&whole.actual, &estimates[0])?;
            Some(Optimum { method, reading, measure, score, point, estimates })
        }));
    }
    Optima { best: refitted, ..chosen }
}

/// The points of `searches` that score best on the test rows of `arrays`.
pub(super) fn run_all(searches: &[Search], arrays: &Arrays, seed: Seed) -> Optima {
    let mut optima = Optima::default();
    for search in searches {
        let mut run = Run { arrays, seed: seed.split(search.name()), optima: Optima::default(), features: Vec::new() };
        let searched = match search {
            Search::Networks(networks) => run.networks(networks),
            Search::Kernel(points) => run.kernel(points),
            Search::Elm { width, forests } => run.elm(*width, forests),
        };
        let failure = searched.and(run.add_durations()).err();
        optima.merge(run.optima);
        optima.failures.extend(failure.map(|error| format!("{}: {error}", search.name())));
    }
    optima
}

/// What a first stage tells the forests of some seeds about the training rows and the test rows.
struct FeatureSet {
    method: Method,
    reading: Reading,
    /// The first stage's part of a configuration.
    point: Point,
    seeds: Vec<usize>,
    train: Array2<f64>,
    test: Array2<f64>,
}

impl FeatureSet {
    fn serves(&self, best: &Optimum, forest: ForestPoint) -> bool {
        let first_stage = Point { forest: None, ..best.point };
        (self.method, self.reading, self.point) == (best.method, best.reading, first_stage)
            && self.seeds.contains(&forest.seed)
    }

    /// The estimates of one forest at each of its tree counts and depths.
    fn estimates(&self, y: ArrayView1<f64>, forests: &Forests, seed: Seed) -> Result<Array3<f64>> {
        let depths: Vec<Option<usize>> = forests.depths.iter().copied().map(Some).collect();
        let training = (self.train.view(), y.view());
        Growth::RANDOM_FOREST.predict_nested(training, self.test.view(), &forests.trees, &depths, seed)
    }
}

/// A search under way.
struct Run<'a> {
    arrays: &'a Arrays,
    seed: Seed,
    optima: Optima,
    /// Kept until the best forests are known, since only those are grown for duration.
    features: Vec<FeatureSet>,
}

impl Run<'_> {
    fn on_papers_scale(&self, target: usize, estimates: ArrayView1<f64>) -> Vec<f64> {
        estimates.iter().map(|&estimate| self.arrays.scales[target].invert(estimate)).collect()
    }

    /// Tries a configuration, given its estimates of each target.
    fn score<'e>(
        &mut self,
        (method, reading, point): (Method, Reading, Point),
        estimates: impl IntoIterator<Item = ArrayView1<'e, f64>>,
    ) {
        let estimates: Vec<Vec<f64>> =
            estimates.into_iter().enumerate().map(|(target, values)| self.on_papers_scale(target, values)).collect();
        self.optima.try_point(method, reading, point, &self.arrays.actual, &estimates);
    }

    fn networks(&mut self, networks: &Networks) -> Result<()> {
        let Networks { shape, alone, hybrid, forests } = networks;
        let Arrays { x, y, test, .. } = self.arrays;
        let start = |seed| Trainer::new(*shape, networks.settings(), x.view(), y.view(), seed);
        let [plain, method] = Method::of(shape.architecture);
        for &epochs in alone.iter().merge(hybrid).dedup() {
            let mut trainer = start(self.seed.split("start").nth(epochs))?;
            let network = trainer.train_to(epochs)?;
            let point = Point { epochs: Some(epochs), width: Some(shape.width), ..Point::default() };
            if alone.contains(&epochs) {
                self.score((plain, Reading::Outputs, point), network.predict(test.view()).columns());
            }
            for &reading in forests.readings.iter().filter(|_| hybrid.contains(&epochs)) {
                let read = if reading == Reading::Outputs { Network::predict } else { Network::latent };
                let [train, test] = [x, test].map(|rows| read(network, rows.view()));
                self.forests(
                    FeatureSet { method, reading, point, seeds: forests.seeds.clone(), train, test },
                    forests,
                )?;
            }
        }
        Ok(())
    }

    fn kernel(&mut self, points: &[KelmPoint]) -> Result<()> {
        let Arrays { x, y, test, .. } = self.arrays;
        let of_target = |y| KelmPoint::predict_all(points, x.view(), y, test.view())?.into_iter().collect();
        let targets: Vec<Vec<_>> = y.columns().into_iter().map(of_target).collect::<Result<_>>()?;
        for (index, &point) in points.iter().enumerate() {
            self.score((Method::Kelm, Reading::Outputs, point.into()), targets.iter().map(|all| all[index].view()));
        }
        Ok(())
    }

    fn elm(&mut self, width: usize, forests: &Forests) -> Result<()> {
        let Arrays { x, y, test, .. } = self.arrays;
        let (method, point) = (Method::ElmRf, Point { width: Some(width), ..Point::default() });
        for (&seed, &reading) in iproduct!(&forests.seeds, &forests.readings) {
            let layer = RandomLayer::new(x.ncols(), width, 1.0, self.seed.nth(seed).split("layer"))?;
            let [train, test] = match reading {
                Reading::HiddenLayer => [x, test].map(|rows| layer.features(rows.view())),
                Reading::Outputs => {
                    let elm = ElmFit::trained(layer, x.view(), y.view(), 0.0)?;
                    [x, test].map(|rows| elm.of(rows.view()))
                }
            };
            self.forests(FeatureSet { method, reading, point, seeds: vec![seed], train, test }, forests)?;
        }
        Ok(())
    }

    /// Scores every tree count and depth on effort, from one forest for each seed.
    fn forests(&mut self, features: FeatureSet, forests: &Forests) -> Result<()> {
        for &seed in &features.seeds {
            let nested = features.estimates(self.arrays.y.column(0), forests, self.seed.nth(seed))?;
            for (i, j) in iproduct!(0..forests.trees.len(), 0..forests.depths.len()) {
                let forest = Some(ForestPoint { trees: forests.trees[i], depth: forests.depths[j], seed });
                let configuration = (features.method, features.reading, Point { forest, ..features.point });
                self.score(configuration, [nested.slice(s![i, j, ..])]);
            }
        }
        self.features.push(features);
        Ok(())
    }

    /// Grows the forest for duration at each hybrid's best points.
    fn add_durations(&mut self) -> Result<()> {
        let targets = self.arrays.y.ncols();
        while let Some(best) = self.optima.best.iter().find(|best| best.estimates.len() < targets) {
            let Some(forest) = best.point.forest else { break };
            let Some(features) = self.features.iter().find(|features| features.serves(best, forest)) else { break };
            let seed = self.seed.nth(forest.seed).split("duration");
            let nested = features.estimates(self.arrays.y.column(1), &Forests::at(forest, &[]), seed)?;
            let durations = self.on_papers_scale(1, nested.slice(s![0, 0, ..]));
            let (reading, point) = (best.reading, best.point);
            let winners = self.optima.best.iter_mut().filter(|other| (other.reading, other.point) == (reading, point));
            winners.for_each(|winner| winner.estimates.push(durations.clone()));
        }
        Ok(())
    }
}
