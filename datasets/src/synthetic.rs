//! Made-up portfolios of a realistic shape, for when no public file can be had.
//!
//! Sizes are log-normal, effort follows the field's own formula with log-normal noise, and duration grows with about
//! the cube root of effort. They show that a model runs, not how accurate it is.

use effort_core::{DurationUnit, EffortUnit, Seed, SizeUnit};
use effort_sizing::{ByComplexity, FunctionPoints, Influence, Movements, Profile, UseCasePoints, Variant};
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

use crate::{Dataset, Format, Result, Roles, Schema, Sheet, public::COCOMO_II};

/// A kind of synthetic portfolio.
///
/// ```
/// use effort_core::Seed;
/// use effort_datasets::Portfolio;
/// let dataset = Portfolio::Cosmic.generate(500, Seed(7))?;
/// assert!(dataset.synthetic && dataset.projects.len() == 500);
/// # Ok::<(), effort_datasets::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Portfolio {
    /// Thousands of lines, with the 22 COCOMO II ratings.
    Cocomo2,
    /// IFPUG function points, with a language and a team's experience.
    FunctionPoints,
    /// COSMIC data movements.
    Cosmic,
    /// Use case points.
    UseCasePoints,
}

/// One project's cells under their columns' names, and its effort before any noise.
type Project = (Vec<(&'static str, String)>, f64);

impl Portfolio {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Cocomo2, Self::FunctionPoints, Self::Cosmic, Self::UseCasePoints];

    /// The name that commands take.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cocomo2 => "synthetic-cocomo2",
            Self::FunctionPoints => "synthetic-function-points",
            Self::Cosmic => "synthetic-cosmic",
            Self::UseCasePoints => "synthetic-use-case-points",
        }
    }

    /// The number of projects that it has under its name.
    pub fn rows(self) -> usize {
        match self {
            Self::Cocomo2 => 90,
            Self::FunctionPoints => 120,
            Self::Cosmic => 60,
            Self::UseCasePoints => 70,
        }
    }

    /// A portfolio of any length. One seed gives one portfolio.
    pub fn generate(self, rows: usize, seed: Seed) -> Result<Dataset> {
        self.dataset(&self.sheet(rows, seed)?, &Roles::default())
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|portfolio| portfolio.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn dataset(self, sheet: &Sheet, roles: &Roles) -> Result<Dataset> {
        let mut dataset = Dataset::from(sheet.known_history(&self.schema(), roles)?);
        dataset.notes.insert(0, "these projects are synthetic, and say nothing about accuracy on real ones".into());
        Ok(Dataset { synthetic: true, ..dataset })
    }

    pub(crate) fn sheet(self, rows: usize, seed: Seed) -> Result<Sheet> {
        effort_core::Error::unless_in("rows", rows, 1..=effort_sheets::limits::ROWS)?;
        let rng = &mut seed.split(self.name()).rng();
        let mut text = String::new();
        for row in 0..rows {
            let project = match self {
                Self::Cocomo2 => cocomo2(rng),
                Self::FunctionPoints => function_points(rng),
                Self::Cosmic => Ok(cosmic(rng)),
                Self::UseCasePoints => use_case_points(rng),
            };
            let (mut cells, expected) = project.map_err(|error| effort_sheets::Error::file(self.name(), error))?;
            let effort = log_normal(rng, expected, 0.35);
            let person_months = effort * self.schema().effort.1.in_units_of(EffortUnit::Months).unwrap_or(1.0);
            let duration = log_normal(rng, 3.0 * person_months.cbrt(), 0.2);
            cells.extend([("duration", format!("{duration:.1}")), ("effort", format!("{effort:.2}"))]);
            let (names, values): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
            if row == 0 {
                text = names.join(",") + "\n";
            }
            text += &(values.join(",") + "\n");
        }
        Ok(Sheet::from_bytes(
            self.name(),
            text.as_bytes(),
            &Format { delimiter: Some(b','), ..Format::default() },
            &[],
        )?)
    }

    fn schema(self) -> Schema {
        let timed = |unit| Schema { duration: Some(("duration", DurationUnit::Months)), ..Schema::of("effort", unit) };
        let hours = timed(EffortUnit::Hours);
        match self {
            Self::Cocomo2 => {
                Schema { size: Some(("kloc", SizeUnit::Kloc)), ratings: COCOMO_II, ..timed(EffortUnit::Months) }
            }
            Self::FunctionPoints => Schema {
                size: Some(("afp", SizeUnit::FunctionPoints)),
                numbers: &["inputs", "outputs", "inquiries", "files", "interfaces", "vaf", "experience"],
                categories: &["language"],
                ..hours
            },
            Self::Cosmic => Schema {
                size: Some(("cfp", SizeUnit::Cosmic)),
                numbers: &["entries", "exits", "reads", "writes"],
                categories: &["development"],
                ..hours
            },
            Self::UseCasePoints => Schema {
                size: Some(("UCP", SizeUnit::UseCasePoints)),
                numbers: &["UAW", "UUCW", "TCF", "ECF"],
                ..hours
            },
        }
    }
}

fn log_normal(rng: &mut dyn Rng, median: f64, sigma: f64) -> f64 {
    median * (sigma * rng.sample::<f64, _>(StandardNormal)).exp()
}

/// About `typical` things, of which half are of average complexity.
fn counts(rng: &mut dyn Rng, typical: f64) -> ByComplexity {
    let [low, average, high] = [0.3, 0.5, 0.2].map(|share| log_normal(rng, typical * share, 0.4).round() as u32);
    ByComplexity { low, average: average.max(1), high }
}

fn degrees<const N: usize>(rng: &mut dyn Rng) -> Result<[Influence; N], effort_sizing::Error> {
    let lowest = rng.random_range(0..=2_u8);
    Influence::each(std::array::from_fn(|_| lowest + rng.random_range(0..=3)))
}

fn cocomo2(rng: &mut dyn Rng) -> Result<Project, effort_sizing::Error> {
    let kloc = log_normal(rng, 30.0, 1.1).max(1.0);
    let mut cells = vec![("kloc", format!("{kloc:.1}"))];
    let mut profile = Profile::new(Variant::PostArchitecture);
    for scale in profile.variant().scales() {
        let wanted = 0.9 * rng.sample::<f64, _>(StandardNormal);
        let distance = |rating: &effort_core::Rating| (f64::from(rating.step()) - wanted).abs();
        let nearest = scale.ratings().map(|(rating, _)| rating).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let rating = nearest.unwrap_or(effort_core::Rating::Nominal);
        profile = profile.with(scale.driver(), rating)?;
        cells.push((scale.driver().name(), rating.to_string()));
    }
    Ok((cells, profile.estimate(kloc)?.effort))
}

fn function_points(rng: &mut dyn Rng) -> Result<Project, effort_sizing::Error> {
    let scope = log_normal(rng, 1.0, 0.9);
    let parts = [20.0, 14.0, 10.0, 8.0, 3.0].map(|typical| counts(rng, typical * scope));
    let [inputs, outputs, inquiries, files, interfaces] = parts;
    let characteristics = degrees(rng)?;
    let points = FunctionPoints { inputs, outputs, inquiries, files, interfaces }.adjusted(characteristics);
    let (language, hours_a_point) =
        [("COBOL", 16.0), ("Java", 11.0), ("C#", 10.0), ("4GL", 6.0)][rng.random_range(0..4_u8) as usize];
    let experience = rng.random_range(0..=8_u8);
    let totals = parts.map(|part| (part.low + part.average + part.high).to_string());
    let mut cells = vec![("afp", format!("{points:.0}"))];
    cells.extend(["inputs", "outputs", "inquiries", "files", "interfaces"].into_iter().zip(totals));
    cells.extend([
        ("vaf", format!("{:.2}", FunctionPoints::adjustment(characteristics))),
        ("experience", experience.to_string()),
        ("language", language.into()),
    ]);
    Ok((cells, 1.6 * hours_a_point * points.powf(0.95) * 0.95_f64.powi(experience.into())))
}

fn cosmic(rng: &mut dyn Rng) -> Project {
    let scope = log_normal(rng, 180.0, 0.9);
    let parts = [0.3, 0.3, 0.25, 0.15].map(|share| log_normal(rng, scope * share, 0.3).ceil() as u64);
    let [entries, exits, reads, writes] = parts;
    let size = Movements { entries, exits, reads, writes }.size();
    let (development, hours_a_point) = if rng.random_bool(0.6) { ("new", 18.0) } else { ("enhancement", 26.0) };
    let mut cells = vec![("cfp", size.to_string()), ("development", development.into())];
    cells.extend(["entries", "exits", "reads", "writes"].into_iter().zip(parts.map(|count| count.to_string())));
    (cells, hours_a_point * size.powf(0.9))
}

fn use_case_points(rng: &mut dyn Rng) -> Result<Project, effort_sizing::Error> {
    let scope = log_normal(rng, 25.0, 0.6);
    let project = UseCasePoints {
        actors: counts(rng, 5.0),
        use_cases: counts(rng, scope),
        technical: degrees(rng)?,
        environmental: degrees(rng)?,
    };
    let cells = vec![
        ("UCP", format!("{:.1}", project.adjusted())),
        ("UAW", project.actor_weight().to_string()),
        ("UUCW", project.use_case_weight().to_string()),
        ("TCF", format!("{:.4}", project.technical_factor())),
        ("ECF", format!("{:.4}", project.environmental_factor())),
    ];
    Ok((cells, project.hours()))
}
