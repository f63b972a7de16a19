use approx::assert_abs_diff_eq;
use effort_core::measures::Measure;
use effort_datasets::Store;

use super::*;
use crate::{Paper, Row};

#[test]
#[ignore = "needs the public datasets"]
fn every_project_that_the_paper_names_is_tested() {
    let request = Request::new(Store::from_env().offline(true));
    let results = Paper::CocomoNetwork.plan(&request).unwrap().run().unwrap();
    let Reproduction { rows, splits, .. } = CocomoNetwork.reproduce(&request, &results, &Work::default()).unwrap();
    for printed in printed::TABLES {
        let named = |row: &&Row| row.table == printed.table && row.measure == printed.quantity && row.printed.is_some();
        let networks = rows.iter().filter(named).filter(|row| row.model == "cocomo-net" && row.as_published.is_some());
        assert_eq!(networks.count(), printed.projects.len());
    }
    let sizes: Vec<_> = splits.iter().map(|split| (split.train.len(), split.test.len())).collect();
    assert_eq!(sizes, [(52, 10), (74, 19), (10, 2)]);
    let plain = |row: &&Row| row.model == "cocomo2" && row.variant.is_empty() && row.measure == Measure::Mae.into();
    let plain = rows.iter().filter(plain).find(|row| row.dataset == "nasa93-dem").unwrap();
    assert_abs_diff_eq!(plain.leak_free.unwrap(), 371.09, epsilon = 0.005);
}
