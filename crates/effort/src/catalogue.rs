//! Every model, by name.

use effort_core::Catalogue;

/// Every model, with its default parameters. A new model crate is one more line here.
///
/// ```
/// let mut catalogue = effort::catalogue();
/// catalogue.set("analogy.k=3")?;
/// assert_eq!(catalogue.get("analogy")?.parameters()["k"], 3);
/// # Ok::<(), effort::prelude::Error>(())
/// ```
pub fn catalogue() -> Catalogue {
    let families = [
        effort_auto::entries(),
        effort_baselines::entries(),
        effort_forest::entries(),
        effort_svr::entries(),
        effort_cocomo::entries(),
        effort_taguchi::entries(),
        effort_anfis::entries(),
        effort_kernel::entries(),
        effort_neural::entries(),
        effort_hybrid::entries(),
    ];
    families.into_iter().flatten().collect()
}
