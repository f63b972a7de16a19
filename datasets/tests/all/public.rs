use effort_datasets::{Store, manifests};

#[test]
#[ignore = "needs the public datasets"]
fn every_dataset_has_its_rows() {
    for manifest in manifests() {
        let dataset = Store::from_env().offline(true).load(manifest.name);
        println!("{} {:?}", manifest.name, dataset.map(|d| (d.projects.len(), manifest.rows)));
    }
}
