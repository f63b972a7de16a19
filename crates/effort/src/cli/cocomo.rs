//! `effort cocomo`: the calculator.

use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, Command, ValueEnum};
use effort_core::{
    Column, EffortUnit, Inputs,
    drivers::Lines,
    exhibit::{Cell, Table},
};
use effort_forecast::words;
use effort_report::terminal;
use effort_report::terminal::plain;
use effort_sizing::{Constants, Driver, Estimate, Level, Mode, Phase, Profile, Rating, Variant};

use crate::cli::study::publish::note;

const EXAMPLES: &str = "\
A LEVEL is a rating (xl, vl, l, n, h, vh, xh, or in words, such as very-high) or the driver's own value, such as 1.07.
A driver that is not given is nominal.

Examples:
  effort cocomo --kloc 100 --cplx very-high --pmat low     COCOMO II
  effort cocomo --kloc 100 --pers high --rcpx low          COCOMO II, early design
  effort cocomo --kloc 32 --mode organic --rely 1.1        intermediate COCOMO 81
  effort cocomo --kloc 32 --mode organic --variant basic   basic COCOMO 81
  effort cocomo --kloc 32 --eaf 1.2 --rate 9000 --phase design   with a cost and a range
  effort cocomo --table --variant intermediate             what each rating is worth";

/// Work out effort, schedule and staff with COCOMO, from a size and ratings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The size, in thousands of lines of code
    #[arg(long, value_name = "N", required_unless_present = "table", allow_negative_numbers = true)]
    kloc: Option<f64>,
    /// The model [default: the first that has the mode and drivers given]
    #[arg(long, value_enum)]
    variant: Option<VariantName>,
    /// COCOMO 81's mode: organic, semidetached or embedded [default: semidetached]
    #[arg(long)]
    mode: Option<Mode>,
    /// An effort adjustment factor, which multiplies the effort beside any drivers given
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true)]
    eaf: Option<f64>,
    /// Your own A and B in effort = A × KLOC^B, and optionally C and D in schedule = C × effort^D
    #[arg(long, value_name = "A,B[,C,D]", value_delimiter = ',')]
    coefficients: Vec<f64>,
    /// The cost of one person-month, to give the cost in money
    #[arg(long, value_name = "MONEY", value_parser = super::answer::positive)]
    rate: Option<f64>,
    /// The currency of the rate, such as EUR
    #[arg(long, value_name = "CODE", requires = "rate")]
    currency: Option<String>,
    /// Give Boehm's range for what is settled so far: feasibility, concept, requirements, design or detailed-design
    #[arg(long)]
    phase: Option<Phase>,
    /// Print the value of each driver at each rating, and no estimate
    #[arg(long, conflicts_with_all = ["kloc", "format"])]
    table: bool,
    /// How to print the estimate
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    levels: Levels,
}

#[derive(Clone, Copy, ValueEnum)]
enum VariantName {
    /// COCOMO II.2000, with 5 scale factors and 17 multipliers
    PostArchitecture,
    /// COCOMO II.2000, with 5 scale factors and 7 multipliers
    EarlyDesign,
    /// COCOMO 81, with a mode and 15 multipliers
    Intermediate,
    /// COCOMO 81, with a mode alone
    Basic,
    /// Post-architecture, with the multipliers from before II.2000
    EarlierPostArchitecture,
}

impl From<VariantName> for Variant {
    fn from(name: VariantName) -> Self {
        match name {
            VariantName::PostArchitecture => Self::PostArchitecture,
            VariantName::EarlyDesign => Self::EarlyDesign,
            VariantName::Intermediate => Self::Intermediate,
            VariantName::Basic => Self::Basic,
            VariantName::EarlierPostArchitecture => Self::EarlierPostArchitecture,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
}

/// One option for each driver.
struct Levels(Vec<(Driver, Level)>);

impl clap::Args for Levels {
    fn augment_args(command: Command) -> Command {
        command.args(Driver::ALL.iter().map(|&driver| {
            let heading = match (Variant::ALL.map(|variant| owns(variant, driver)), driver.is_scale_factor()) {
                (_, true) => "Scale factors of COCOMO II",
                ([_, true, true, ..], _) => "Multipliers of COCOMO 81 and II",
                ([_, true, ..], _) => "Multipliers of COCOMO 81",
                ([_, _, true, ..], _) => "Multipliers of COCOMO II",
                _ => "Multipliers of early design, beside RUSE and SCED",
            };
            // Without its `string` feature, clap takes only names that live as long as the program.
            let long: &'static str = driver.name().to_lowercase().leak();
            let option = Arg::new(driver.name()).long(long).aliases((driver == Driver::Plex).then_some("pexp"));
            option.value_name("LEVEL").value_parser(str::parse::<Level>).help(driver.meaning()).help_heading(heading)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Levels {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(Driver::ALL.iter().filter_map(|&driver| Some((driver, *matches.get_one(driver.name())?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|levels| *self = levels)
    }
}

/// Whether `variant` has the driver under this very name. AEXP is a usual spelling in COCOMO II as well.
fn owns(variant: Variant, driver: Driver) -> bool {
    variant.scale(driver).is_ok_and(|scale| scale.driver() == driver || driver == Driver::Aexp)
}

impl Args {
    fn variant(&self) -> Variant {
        let known = |variant| self.levels.0.iter().filter(|(driver, _)| owns(variant, *driver)).count();
        let usual = [Variant::PostArchitecture, Variant::EarlyDesign, Variant::Intermediate];
        match (self.variant, self.mode) {
            (Some(name), _) => name.into(),
            (None, Some(_)) => Variant::Intermediate,
            (None, None) => usual.into_iter().fold(usual[0], |a, b| if known(b) > known(a) { b } else { a }),
        }
    }

    fn profile(&self) -> Result<Profile> {
        let variant = self.variant();
        if self.mode.is_some() && !variant.is_cocomo81() {
            bail!("{variant} has no modes: leave out --mode, or choose --variant basic or intermediate");
        }
        let mut profile = Profile::new(variant).in_mode(self.mode.unwrap_or_default());
        for (index, &(driver, level)) in self.levels.0.iter().enumerate() {
            if let Some((other, _)) = self.levels.0[..index].iter().find(|(other, _)| other.corresponds_to(driver)) {
                bail!("{other} and {driver} are one driver: give one of them");
            }
            profile = profile.with(driver, level)?;
        }
        let published = profile.constants();
        profile = match self.coefficients[..] {
            [] => profile,
            [a, b] => profile.with_constants(Constants { a, b, ..published })?,
            [a, b, c, d] => profile.with_constants(Constants { a, b, c, d })?,
            _ => bail!("--coefficients takes two numbers or four, such as 2.94,0.91 or 2.94,0.91,3.67,0.28"),
        };
        Ok(profile.with_adjustment(self.eaf.unwrap_or(1.0))?)
    }
}

pub fn run(args: Args) -> Result<()> {
    let (profile, mut out) = (args.profile()?, io::stdout().lock());
    let Some(kloc) = args.kloc else {
        return Ok(write!(out, "{}", terminal::text(&ratings(profile.variant()).into()))?);
    };
    let estimate = profile.estimate(kloc)?;
    if !is_plausible(kloc)? {
        note(format_args!("--kloc is in thousands of lines. If you mean {kloc} lines, give --kloc {}", kloc / 1e3));
    }
    match args.format {
        Format::Table => write_estimate(&mut out, &args, &profile, kloc, estimate),
        Format::Json => Ok(writeln!(out, "{:#}", json(&args, &profile, kloc, estimate)?)?),
    }
}

/// Whether a model whose history is in KLOC would take this size, in no stated unit, for KLOC too.
fn is_plausible(kloc: f64) -> Result<bool> {
    let project = |size: f64| Inputs::new([Column::size("size", [size])]);
    Ok(Lines::find(&project(1.0)?)?.kloc(&project(kloc)?).is_ok())
}

fn write_estimate(out: &mut impl Write, args: &Args, profile: &Profile, kloc: f64, estimate: Estimate) -> Result<()> {
    let mode = profile.mode().map_or_default(|mode| format!(", {mode} mode"));
    let (effort, hours) = (estimate.effort, estimate.effort * EffortUnit::HOURS_A_MONTH);
    let own = if args.coefficients.is_empty() { "" } else { ", with your own coefficients" };
    writeln!(out, "Model     {}{mode}{own}", profile.variant())?;
    writeln!(out, "Size      {kloc} thousand lines of code")?;
    writeln!(out, "Effort    {effort:.2} person-months ({hours:.0} person-hours)")?;
    writeln!(out, "Schedule  {:.2} months", estimate.schedule)?;
    writeln!(out, "Staff     {:.2} people on average", estimate.staff())?;
    let cost = |effort: f64| Some(plain(&words::money(effort * args.rate?, args.currency.as_deref())));
    if let Some(cost) = cost(effort) {
        writeln!(out, "Cost      {cost}")?;
    }
    if let Some(phase) = args.phase {
        let [low, high] = profile.range(kloc, phase)?;
        let costs = cost(low.effort).zip(cost(high.effort)).map(|(low, high)| format!(", {low} to {high}"));
        let [least, most] = [low.effort, high.effort].map(words::amount);
        let (months, costs) =
            (format!("{:.1} to {:.1} months", low.schedule, high.schedule), costs.unwrap_or_default());
        writeln!(out, "Range     {least} to {most} person-months, {months}{costs}")?;
        writeln!(out, "          Boehm's factor of {} each way, for the {phase} phase", phase.factor())?;
    }
    writeln!(
        out,
        "\nEffort = {} × {kloc}^{:.4} × {:.4}",
        profile.coefficient(),
        profile.exponent(),
        profile.product()
    )?;

    let header = ["driver", "meaning", "rating", "value", "× effort", "person-months"];
    let mut table = Table::new("What each driver adds, against leaving it nominal", header);
    for part in profile.contributions(kloc).filter(|part| part.level != Rating::Nominal.into()) {
        let rating = if let Level::Rated(rating) = part.level { rating.to_string().into() } else { Cell::Empty };
        let (name, meaning, added) = (part.driver.name(), part.driver.meaning(), effort - effort / part.factor);
        table.push([name.into(), meaning.into(), rating, part.value.into(), part.factor.into(), added.into()]);
    }
    if !table.rows.is_empty() {
        write!(out, "\n{}", terminal::text(&table.into()))?;
    }
    Ok(())
}

fn json(args: &Args, profile: &Profile, kloc: f64, estimate: Estimate) -> Result<serde_json::Value> {
    let cost = |estimate: Estimate| args.rate.map(|rate| rate * estimate.effort);
    let end =
        |end: Estimate| serde_json::json!({ "person_months": end.effort, "months": end.schedule, "cost": cost(end) });
    let range = args.phase.map(|phase| profile.range(kloc, phase)).transpose()?;
    let range =
        range.map(|[low, high]| serde_json::json!({ "phase": args.phase, "lower": end(low), "upper": end(high) }));
    let drivers = profile.contributions(kloc).map(|part| {
        let rating = if let Level::Rated(rating) = part.level { Some(rating) } else { None };
        serde_json::json!({ "driver": part.driver, "rating": rating, "value": part.value, "factor": part.factor })
    });
    Ok(serde_json::json!({
        "variant": profile.variant(),
        "mode": profile.mode(),
        "kloc": kloc,
        "person_months": estimate.effort,
        "months": estimate.schedule,
        "people": estimate.staff(),
        "cost": cost(estimate),
        "currency": args.currency,
        "range": range,
        "coefficients": profile.constants(),
        "eaf": profile.product(),
        "drivers": drivers.collect::<Vec<_>>(),
    }))
}

fn ratings(variant: Variant) -> Table {
    let header = ["driver", "meaning"].map(String::from).into_iter().chain(Rating::ALL.map(|r| r.to_string()));
    let mut table = Table::new(format!("The drivers of {variant}"), header);
    for scale in variant.scales() {
        let values = Rating::ALL.map(|rating| scale.value(rating).ok().map(|value| format!("{value:.2}")).into());
        table.push([scale.driver().name().into(), scale.driver().meaning().into()].into_iter().chain(values));
    }
    table
}
