//! A project's ratings, and what COCOMO makes of them.

use std::ops::RangeInclusive;

use crate::{Constants, Driver, Error, Level, Mode, Phase, Rating, Variant};

/// Everything that COCOMO asks about a project but its size. A driver is nominal until it is set.
///
/// ```
/// use effort_sizing::{Driver, Mode, Profile, Rating, Variant};
/// let profile = Profile::new(Variant::Intermediate)
///     .in_mode(Mode::Organic)
///     .with(Driver::Rely, Rating::High)?
///     .with(Driver::Tool, 0.95)?;
/// assert_eq!((profile.exponent(), profile.product()), (1.05, 1.15 * 0.95));
/// # Ok::<(), effort_sizing::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    variant: Variant,
    mode: Mode,
    /// In the order of [`Variant::scales`], as `values` is.
    levels: Vec<Level>,
    values: Vec<f64>,
    /// A local calibration, in the place of the variant's constants.
    own_constants: Option<Constants>,
    adjustment: f64,
}

/// What COCOMO expects of a project.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The effort, in person-months of 152 hours.
    pub effort: f64,
    /// The schedule, in calendar months.
    pub schedule: f64,
}

impl Estimate {
    /// The mean number of people.
    pub fn staff(&self) -> f64 {
        self.effort / self.schedule
    }
}

/// What one driver does to the effort.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contribution {
    /// The driver.
    pub driver: Driver,
    /// How the project stands on it.
    pub level: Level,
    /// Its multiplier or scale factor.
    pub value: f64,
    /// The effort over what it would be with this driver at nominal.
    pub factor: f64,
}

impl Profile {
    /// The sizes, in KLOC, that [`estimate`](Self::estimate) accepts.
    pub const SIZES: RangeInclusive<f64> = 1e-6..=1e9;

    /// A semidetached project that is nominal throughout.
    pub fn new(variant: Variant) -> Self {
        let values: Vec<f64> = variant.scales().map(|scale| scale.nominal()).collect();
        let levels = vec![Rating::Nominal.into(); values.len()];
        Self { variant, mode: Mode::default(), levels, values, own_constants: None, adjustment: 1.0 }
    }

    /// The project in another mode. COCOMO II has no modes, and takes no notice.
    pub fn in_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// The project with one driver set, to a rating or to a plain number.
    pub fn with(mut self, driver: Driver, level: impl Into<Level>) -> Result<Self, Error> {
        let (level, (index, scale)) = (level.into(), self.variant.find(driver)?);
        (self.levels[index], self.values[index]) = (level, scale.value(level)?);
        Ok(self)
    }

    /// The project under an organisation's own constants, whatever its mode.
    pub fn with_constants(self, constants: Constants) -> Result<Self, Error> {
        let Constants { a, b, c, d } = constants;
        plausible("A", a, 0.001..=1000.0)?;
        plausible("B", b, 0.1..=3.0)?;
        plausible("C", c, 0.01..=100.0)?;
        plausible("D", d, 0.01..=1.0)?;
        Ok(Self { own_constants: Some(constants), ..self })
    }

    /// The project with an effort adjustment factor, which multiplies the effort beside any driver that is set.
    pub fn with_adjustment(self, factor: f64) -> Result<Self, Error> {
        plausible("the effort adjustment factor", factor, 0.01..=100.0)?;
        Ok(Self { adjustment: factor, ..self })
    }

    /// The constants: the organisation's own, or else those of the variant and the mode.
    pub fn constants(&self) -> Constants {
        self.own_constants.unwrap_or_else(|| self.variant.constants(self.mode))
    }

    /// The variant.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The mode, in COCOMO 81.
    pub fn mode(&self) -> Option<Mode> {
        self.variant.is_cocomo81().then_some(self.mode)
    }

    /// The value of each of [`Variant::scale_factors`].
    pub fn scale_factors(&self) -> &[f64] {
        &self.values[..self.variant.scale_factors().len()]
    }

    /// The value of each of [`Variant::multipliers`].
    pub fn multipliers(&self) -> &[f64] {
        &self.values[self.variant.scale_factors().len()..]
    }

    /// A, the person-months of one nominal KLOC.
    pub fn coefficient(&self) -> f64 {
        self.constants().a
    }

    /// B, the exponent before any scale factor.
    pub fn base_exponent(&self) -> f64 {
        self.constants().b
    }

    /// E = B + 0.01 · Σ SF.
    pub fn exponent(&self) -> f64 {
        self.base_exponent() + 0.01 * self.scale_factors().iter().sum::<f64>()
    }

    /// Π EM, the product of the multipliers and any adjustment: COCOMO 81's effort adjustment factor.
    pub fn product(&self) -> f64 {
        self.adjustment * self.multipliers().iter().product::<f64>()
    }

    /// PM = A · KLOC^E · Π EM, and the schedule that goes with it.
    ///
    /// In COCOMO 81, TDEV = C · PM^D. In COCOMO II, TDEV = C · (PM / SCED)^F · SCED% / 100, where F = D + 0.2 · (E - B).
    pub fn estimate(&self, kloc: f64) -> Result<Estimate, Error> {
        if !Self::SIZES.contains(&kloc) {
            return Err(Error::Size(kloc));
        }
        let constants = self.constants();
        let effort = constants.a * kloc.powf(self.exponent()) * self.product();
        let (sced, stretch) = if self.variant.is_cocomo81() { (1.0, 1.0) } else { self.required_schedule()? };
        let f = constants.d + 0.2 * (self.exponent() - constants.b);
        Ok(Estimate { effort, schedule: constants.c * (effort / sced).powf(f) * stretch })
    }

    /// The low and the high end of Boehm's range for an estimate made in `phase`, each with the schedule of its effort.
    pub fn range(&self, kloc: f64, phase: Phase) -> Result<[Estimate; 2], Error> {
        let end = |factor: f64| Self { adjustment: self.adjustment * factor, ..self.clone() }.estimate(kloc);
        Ok([end(1.0 / phase.factor())?, end(phase.factor())?])
    }

    /// COCOMO II's SCED multiplier, and SCED% as a fraction.
    fn required_schedule(&self) -> Result<(f64, f64), Error> {
        const STRETCH: [f64; 5] = [0.75, 0.85, 1.0, 1.3, 1.6];
        let (index, scale) = self.variant.find(Driver::Sced)?;
        let stretch = match self.levels[index] {
            Level::Rated(rating) => STRETCH[rating as usize - Rating::VeryLow as usize],
            // A plain multiplier compresses the schedule as the ratings on either side of it do.
            Level::Value(value) => {
                let (very_low, low) = (scale.value(Rating::VeryLow)?, scale.value(Rating::Low)?);
                let share = |from: f64, to: f64| ((value - from) / (to - from)).clamp(0.0, 1.0);
                1.0 - share(1.0, low) * (1.0 - STRETCH[1]) - share(low, very_low) * (STRETCH[1] - STRETCH[0])
            }
        };
        Ok((self.values[index], stretch))
    }

    /// What each driver does to the effort of a project of `kloc`. The factors multiply to the effort over that of a
    /// nominal project.
    pub fn contributions(&self, kloc: f64) -> impl Iterator<Item = Contribution> {
        self.variant.scales().zip(&self.levels).zip(&self.values).map(move |((scale, &level), &value)| {
            let driver = scale.driver();
            let factor = if driver.is_scale_factor() { kloc.powf(0.01 * (value - scale.nominal())) } else { value };
            Contribution { driver, level, value, factor }
        })
    }
}

fn plausible(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<(), Error> {
    if range.contains(&value) { Ok(()) } else { Err(Error::ImplausibleConstant { name, value, range }) }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    fn check(profile: Profile, kloc: f64, effort: f64, schedule: f64) {
        let estimate = profile.estimate(kloc).unwrap();
        assert_abs_diff_eq!(estimate.effort, effort, epsilon = 1e-4);
        assert_abs_diff_eq!(estimate.schedule, schedule, epsilon = 1e-4);
    }

    #[test]
    fn cocomo81_gives_the_worked_values() {
        let basic = Profile::new(Variant::Basic).in_mode(Mode::Organic);
        assert_abs_diff_eq!(basic.estimate(32.0).unwrap().staff(), 6.57, epsilon = 0.005);
        check(basic, 32.0, 91.3311, 13.8987);
        check(Profile::new(Variant::Intermediate).in_mode(Mode::Organic), 32.0, 121.7748, 15.5043);
    }

    #[test]
    fn cocomo2_gives_the_worked_values() {
        for variant in [Variant::PostArchitecture, Variant::EarlyDesign] {
            let nominal = Profile::new(variant);
            assert_abs_diff_eq!(nominal.exponent(), 1.0997, epsilon = 1e-12);
            check(nominal.clone(), 100.0, 465.3153, 25.8732);
            check(nominal.clone().with(Driver::Sced, Rating::VeryLow).unwrap(), 100.0, 665.4009, 19.4049);
            check(nominal.clone().with(Driver::Sced, 1.43).unwrap(), 100.0, 665.4009, 19.4049);
            check(nominal.with(Driver::Sced, Rating::High).unwrap(), 100.0, 465.3153, 25.8732 * 1.3);
        }
    }

    #[test]
    fn contributions_multiply_to_the_whole() {
        let nominal = Profile::new(Variant::PostArchitecture);
        let rated = nominal.clone().with(Driver::Pmat, Rating::Low).unwrap().with(Driver::Aexp, 0.9).unwrap();
        let ratio = rated.estimate(50.0).unwrap().effort / nominal.estimate(50.0).unwrap().effort;
        assert_abs_diff_eq!(rated.contributions(50.0).map(|c| c.factor).product::<f64>(), ratio, epsilon = 1e-12);
    }

    #[test]
    fn every_multiplier_is_one_at_nominal() {
        assert!(Variant::ALL.iter().flat_map(|variant| variant.multipliers()).all(|scale| scale.nominal() == 1.0));
    }

    #[test]
    fn refusals_say_what_would_do() {
        let refusal = |driver, level: Level| Profile::new(Variant::Intermediate).with(driver, level).unwrap_err();
        assert_eq!(
            refusal(Driver::Time, Rating::Low.into()).to_string(),
            "TIME has no rating `low`: it defines nominal, high, very high, extra high"
        );
        assert!(refusal(Driver::Site, 1.0.into()).to_string().contains("it has RELY, DATA"));
        assert!(refusal(Driver::Rely, 4.0.into()).to_string().contains("from 0.50 to 2.10"));
        std::assert_matches!(refusal(Driver::Rely, f64::NAN.into()), Error::ImplausibleValue { .. });
        for kloc in [0.0, -1.0, f64::NAN, f64::INFINITY] {
            assert!(Profile::new(Variant::Basic).estimate(kloc).is_err());
        }
    }
}
