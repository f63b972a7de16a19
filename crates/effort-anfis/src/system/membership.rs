//! Membership functions and their gradients.

use serde::{Deserialize, Serialize};

use super::Affine;

/// The form of a membership function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// The generalised bell.
    Bell,
    /// The Gaussian.
    Gaussian,
    /// A triangle.
    Triangle,
    /// A trapezoid.
    Trapezoid,
}

impl Shape {
    /// Every shape.
    pub const ALL: [Self; 4] = [Self::Bell, Self::Gaussian, Self::Triangle, Self::Trapezoid];

    /// The function of this shape that is 1 at `centre` and ½ at `half_width` from it. A bell has slope 2.
    pub fn around(self, centre: f64, half_width: f64) -> Membership {
        let at = |widths: f64| centre + widths * half_width;
        match self {
            Self::Bell => Membership::Bell([half_width, 2.0, centre]),
            Self::Gaussian => Membership::Gaussian([half_width / HALF_WIDTH_IN_SIGMAS, centre]),
            Self::Triangle => Membership::Triangle([-2.0, 0.0, 2.0].map(at)),
            Self::Trapezoid => Membership::Trapezoid([-1.4, -0.6, 0.6, 1.4].map(at)),
        }
    }
}

/// √(2 ln 2): a Gaussian is ½ at this many standard deviations from its centre.
pub(crate) const HALF_WIDTH_IN_SIGMAS: f64 = 1.177_410_022_515_474_7;

/// The degree, from 0 to 1, to which a number belongs to a fuzzy set. Parameters are in MATLAB's order.
///
/// ```
/// use effort_anfis::system::Membership;
/// assert_eq!(Membership::Triangle([0.0, 4.0, 6.0]).degree(1.0), 0.25);
/// assert_eq!(Membership::Bell([2.0, 2.0, 6.0]).degree(8.0), 0.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Membership {
    /// `[a, b, c]` in 1 / (1 + |(x - c) / a|²ᵇ): the half width, the slope and the centre.
    Bell([f64; 3]),
    /// `[σ, c]` in exp(-(x - c)² / 2σ²).
    Gaussian([f64; 2]),
    /// The left foot, the peak and the right foot.
    Triangle([f64; 3]),
    /// The left foot, the two shoulders and the right foot.
    Trapezoid([f64; 4]),
}

impl Membership {
    /// Its shape.
    pub fn shape(&self) -> Shape {
        match self {
            Self::Bell(_) => Shape::Bell,
            Self::Gaussian(_) => Shape::Gaussian,
            Self::Triangle(_) => Shape::Triangle,
            Self::Trapezoid(_) => Shape::Trapezoid,
        }
    }

    /// Its parameters.
    pub fn parameters(&self) -> &[f64] {
        match self {
            Self::Bell(parameters) | Self::Triangle(parameters) => parameters,
            Self::Gaussian(parameters) => parameters,
            Self::Trapezoid(parameters) => parameters,
        }
    }

    /// Its parameters, to change.
    pub fn parameters_mut(&mut self) -> &mut [f64] {
        match self {
            Self::Bell(parameters) | Self::Triangle(parameters) => parameters,
            Self::Gaussian(parameters) => parameters,
            Self::Trapezoid(parameters) => parameters,
        }
    }

    /// The middle of where it is 1.
    pub fn centre(&self) -> f64 {
        match *self {
            Self::Bell([_, _, centre]) | Self::Gaussian([_, centre]) | Self::Triangle([_, centre, _]) => centre,
            Self::Trapezoid([_, left, right, _]) => left.midpoint(right),
        }
    }

    /// The degree of `x`.
    pub fn degree(&self, x: f64) -> f64 {
        match *self {
            Self::Bell([a, b, c]) => {
                let square = ((x - c) / a).powi(2);
                1.0 / (1.0 + if b == 2.0 { square * square } else { square.powf(b) })
            }
            Self::Gaussian([sigma, c]) => (-0.5 * ((x - c) / sigma).powi(2)).exp(),
            Self::Triangle([a, b, c]) => Self::Trapezoid([a, b, b, c]).degree(x),
            Self::Trapezoid([_, b, c, _]) if b <= x && x <= c => 1.0,
            Self::Trapezoid([a, b, _, _]) if a < x && x < b => (x - a) / (b - a),
            Self::Trapezoid([_, _, c, d]) if c < x && x < d => (d - x) / (d - c),
            Self::Trapezoid(_) => 0.0,
        }
    }

    /// The derivative of the degree of `x` by each parameter, followed by zeros. It is zero at a corner.
    pub fn gradient(&self, x: f64) -> [f64; 4] {
        self.gradient_at(x, self.degree(x), true)
    }

    /// As [`gradient`](Self::gradient), where the degree is known to be `mu`. A bell's slope may be held fixed.
    pub(crate) fn gradient_at(&self, x: f64, mu: f64, with_slope: bool) -> [f64; 4] {
        if mu <= 0.0 || mu >= 1.0 {
            return [0.0; 4];
        }
        match *self {
            Self::Bell([a, b, c]) => {
                let common = 2.0 * mu * (1.0 - mu);
                let by_slope = if with_slope { -common * ((x - c) / a).abs().ln() } else { 0.0 };
                [common * b / a, by_slope, common * b / (x - c), 0.0]
            }
            Self::Gaussian([sigma, c]) => {
                let z = (x - c) / sigma;
                [mu * z * z / sigma, mu * z / sigma, 0.0, 0.0]
            }
            Self::Triangle([a, b, c]) => {
                let [left, rising, falling, right] = Self::Trapezoid([a, b, b, c]).gradient_at(x, mu, with_slope);
                [left, rising + falling, right, 0.0]
            }
            Self::Trapezoid([a, b, _, _]) if x < b => [(mu - 1.0) / (b - a), -mu / (b - a), 0.0, 0.0],
            Self::Trapezoid([_, _, c, d]) => [0.0, 0.0, mu / (d - c), (1.0 - mu) / (d - c)],
        }
    }

    /// Whether it is a membership function at all: finite, with widths that are not zero and corners in order.
    pub(crate) fn is_sound(&self) -> bool {
        self.parameters().iter().all(|parameter| parameter.is_finite())
            && match *self {
                Self::Bell([a, b, _]) => a != 0.0 && b > 0.0,
                Self::Gaussian([sigma, _]) => sigma != 0.0,
                Self::Triangle(_) | Self::Trapezoid(_) => self.parameters().is_sorted(),
            }
    }

    /// Makes it sound again after a gradient step, with no width below `least`.
    pub(crate) fn repair(&mut self, least: f64) {
        match self {
            Self::Bell([a, b, _]) => (*a, *b) = (a.abs().max(least), b.max(0.1)),
            Self::Gaussian([sigma, _]) => *sigma = sigma.abs().max(least),
            Self::Triangle(_) | Self::Trapezoid(_) => self.parameters_mut().sort_by(f64::total_cmp),
        }
    }

    /// The same set on another scale.
    pub(crate) fn mapped(self, map: Affine) -> Self {
        match self {
            Self::Bell([a, b, c]) => Self::Bell([a * map.scale, b, map.of(c)]),
            Self::Gaussian([sigma, c]) => Self::Gaussian([sigma * map.scale, map.of(c)]),
            Self::Triangle(corners) => Self::Triangle(corners.map(|corner| map.of(corner))),
            Self::Trapezoid(corners) => Self::Trapezoid(corners.map(|corner| map.of(corner))),
        }
    }
}
