//! A part of the grid whose configurations share their work.

use effort_kernel::KelmPoint;
use effort_neural::{Settings, Shape};

use super::method::{ForestPoint, Method, Point, Reading};

/// The forests that are grown on each set of features.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Forests {
    pub trees: Vec<usize>,
    pub depths: Vec<usize>,
    pub seeds: Vec<usize>,
    /// What they are grown on.
    pub readings: Vec<Reading>,
}

impl Forests {
    /// One forest, in each of `readings`.
    pub fn at(ForestPoint { trees, depth, seed }: ForestPoint, readings: &[Reading]) -> Self {
        Self { trees: vec![trees], depths: vec![depth], seeds: vec![seed], readings: readings.into() }
    }
}

/// Networks of one shape. Each epoch count starts from its own random weights, as in the paper.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Networks {
    pub shape: Shape,
    /// The epoch counts after which the network estimates alone.
    pub alone: Vec<usize>,
    /// Those after which it feeds the forests.
    pub hybrid: Vec<usize>,
    pub forests: Forests,
}

impl Networks {
    /// scikit-learn's MLP has no layer to read, so the hybrid's is taken to be one of Keras.
    pub fn settings(&self) -> Settings {
        if self.shape.latent { Settings::KERAS } else { Settings::published(self.shape) }
    }
}

/// Configurations that share their work.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Search {
    Networks(Networks),
    /// KELM at these points.
    Kernel(Vec<KelmPoint>),
    /// Forests on an ELM, whose layer is drawn anew for each of their seeds.
    Elm {
        width: usize,
        forests: Forests,
    },
}

impl Search {
    /// What tells it from the other searches of a grid, and so names its random numbers.
    pub fn name(&self) -> String {
        match self {
            Self::Networks(Networks { shape, .. }) => {
                format!("{} {}", Method::of(shape.architecture)[usize::from(shape.latent)], shape.width)
            }
            Self::Kernel(_) => Method::Kelm.to_string(),
            Self::Elm { width, .. } => format!("{} {width}", Method::ElmRf),
        }
    }

    /// The units of its hidden layers, or the filters of its convolutions.
    pub fn width(&self) -> Option<usize> {
        match self {
            Self::Networks(networks) => Some(networks.shape.width),
            Self::Kernel(_) => None,
            Self::Elm { width, .. } => Some(*width),
        }
    }

    /// How many configurations of `method` it tries in that `reading`.
    pub fn points(&self, method: Method, reading: Reading) -> usize {
        let of_forests = |Forests { trees, depths, seeds, readings }: &Forests| {
            if readings.contains(&reading) { trees.len() * depths.len() * seeds.len() } else { 0 }
        };
        match self {
            Self::Networks(Networks { shape, alone, hybrid, forests, .. }) => match Method::of(shape.architecture) {
                [plain, _] if plain == method => alone.len(),
                [_, cascade] if cascade == method => hybrid.len() * of_forests(forests),
                _ => 0,
            },
            Self::Kernel(points) if method == Method::Kelm => points.len(),
            Self::Elm { forests, .. } if method == Method::ElmRf => of_forests(forests),
            _ => 0,
        }
    }

    /// The search of one of its own points alone, with the same random numbers.
    pub fn narrowed_to(&self, point: Point, reading: Reading) -> Self {
        let forests = point.forest.map_or_default(|forest| Forests::at(forest, &[reading]));
        match self {
            Self::Networks(networks) => {
                let epochs = Vec::from_iter(point.epochs);
                let (alone, hybrid) = if point.forest.is_some() { (Vec::new(), epochs) } else { (epochs, Vec::new()) };
                Self::Networks(Networks { alone, hybrid, forests, ..*networks })
            }
            Self::Kernel(points) => Self::Kernel(points.iter().copied().filter(|&own| point == own.into()).collect()),
            Self::Elm { width, .. } => Self::Elm { width: *width, forests },
        }
    }
}
