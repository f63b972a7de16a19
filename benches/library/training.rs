//! Training on plain arrays: the networks, the KELM grid, a Taguchi network and ANFIS.

use anyhow::Result;
use effort_anfis::mackey_glass;
use effort_benches::{Agreement, Job, Row, Synthetic};
use effort_core::summary::mean;
use effort_kernel::KelmPoint;
use effort_neural::{Settings, Shape, Trainer};

use crate::bench::Bench;

/// The training rows, test rows and inputs of the neural comparison's largest dataset.
fn like_china(bench: &Bench, name: &str) -> Result<([Synthetic; 2], std::path::PathBuf)> {
    let sets = Synthetic::pair(374, 125, 13, bench.seed("data"));
    let file = Synthetic::save(&sets, &bench.session.folder, name)?;
    Ok((sets, file))
}

pub fn networks(bench: &mut Bench) -> Result<Vec<Row>> {
    let ([training, test], data) = like_china(bench, "networks")?;
    // Enough epochs that a peer's setting up does not count, and few enough that its run takes about a second.
    let runs = [
        (Shape::mlp(20), 200),
        (Shape::mlp(140), 200),
        (Shape::mlp(1000), 100),
        (Shape::dfcnn(20), 40),
        (Shape::dfcnn(120), 30),
        (Shape::dfcnn(500), 6),
        (Shape::fractal(8), 20),
        (Shape::fractal(32), 10),
        (Shape::fractal(128), 4),
    ];
    let mut rows = Vec::new();
    for (shape, epochs) in runs {
        let (epochs, seed) = (bench.session.either(epochs, epochs / 4), bench.seed("fit"));
        let (architecture, width) = (format!("{:?}", shape.architecture).to_lowercase(), shape.width);
        let settings = Settings { stop_on_plateau: false, ..Settings::published(shape) };
        let train = || {
            Trainer::new(shape, settings, training.logs.view(), training.outcomes.view(), seed)?
                .train_to(epochs)
                .cloned()
        };
        let Some(mut timed) = bench.try_time(&format!("{architecture}/{width}"), train)? else { continue };
        timed.seconds /= epochs as f64;
        let error = (timed.output.predict(test.logs.view()) - &test.outcomes).abs().mean();
        let row = Row::new("One epoch, 374 × 13", format!("{architecture} {width}"), timed.outcome(error));
        rows.push(row.against(Job::Network { architecture, width, epochs, data: data.clone() }, Agreement::Random));
    }
    Ok(rows)
}

pub fn kelm(bench: &mut Bench) -> Result<Vec<Row>> {
    let ([training, test], data) = like_china(bench, "kelm")?;
    let gammas = vec![0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0, 50.0];
    let lambdas = vec![0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0, 50.0, 100.0, 500.0];
    let of_gamma = |&gamma: &f64| lambdas.iter().map(move |&lambda| KelmPoint { gamma, lambda });
    let points: Vec<KelmPoint> = gammas.iter().flat_map(of_gamma).collect();
    let grid = || -> effort_core::Result<Vec<_>> {
        let (x, y) = (training.logs.view(), training.outcomes.column(0));
        KelmPoint::predict_all(&points, x, y, test.logs.view())?.into_iter().collect()
    };
    let Some(timed) = bench.try_time("grid", grid)? else { return Ok(Vec::new()) };
    let error = mean(timed.output.iter().flat_map(|predicted| (predicted - &test.outcomes.column(0)).abs()));
    let row = Row::new("The 100-point KELM grid", "374 × 13", timed.outcome(error));
    Ok(vec![row.against(Job::Kelm { gammas, lambdas, data }, Agreement::Exact)])
}

pub fn without_peers(bench: &mut Bench) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let (history, seed) = (Synthetic::new(500, 13, bench.seed("data")).projects()?, bench.seed("fit"));
    for entry in effort::catalogue().entries().iter().filter(|entry| entry.family.0 == "taguchi") {
        let timed = bench.try_time(&entry.name, || entry.fit(&history, seed))?;
        let work = format!("One fit of {}", entry.name);
        rows.extend(timed.map(|timed| Row::new(work, "500 × 13", timed.outcome(None)).under(0.02)));
    }
    let task = mackey_glass::Task::new();
    if let Some(timed) = bench.try_time("mackey-glass", || task.train(500))? {
        let outcome = timed.outcome(task.test_error(&timed.output.system));
        rows.push(Row::new("500 epochs of ANFIS on Mackey-Glass", "500 × 4", outcome).under(2.0));
    }
    Ok(rows)
}
