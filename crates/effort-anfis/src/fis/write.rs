//! A system as the text of a `.fis` file.

use std::fmt::{self, Display, Formatter};

use super::{CONJUNCTIONS, DEFUZZIFICATIONS, DISJUNCTIONS, SHAPES, plain_name};
use crate::system::{Conclusions, Connective, Operator, System, Term, Variable};

/// The text of a `.fis` file. Numbers keep all their digits, so it reads back as the same system.
impl Display for System {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { premises, output, conclusions } = self;
        let operator = |operator: Operator| name_of(CONJUNCTIONS.iter().chain(DISJUNCTIONS), operator);
        let (kind, implication, aggregation, defuzzification) = match conclusions {
            Conclusions::WeightedMean(_) => ("sugeno", Operator::Product, Operator::Sum, "wtaver"),
            Conclusions::WeightedSum(_) => ("sugeno", Operator::Product, Operator::Sum, "wtsum"),
            Conclusions::Fuzzy(fuzzy) => {
                ("mamdani", fuzzy.implication, fuzzy.aggregation, name_of(DEFUZZIFICATIONS, fuzzy.defuzzification))
            }
        };
        writeln!(f, "[System]\nName='effort'\nType='{kind}'\nVersion=2.0")?;
        writeln!(f, "NumInputs={}\nNumOutputs=1\nNumRules={}", premises.inputs.len(), premises.rules.len())?;
        writeln!(f, "AndMethod='{}'\nOrMethod='{}'", operator(premises.and), operator(premises.or))?;
        writeln!(f, "ImpMethod='{}'\nAggMethod='{}'", operator(implication), operator(aggregation))?;
        writeln!(f, "DefuzzMethod='{defuzzification}'")?;

        for (input, number) in premises.inputs.iter().zip(1..) {
            head(f, format_args!("Input{number}"), input, input.sets.len())?;
            sets(f, input)?;
        }
        let terms: Vec<Term> = match conclusions {
            Conclusions::WeightedMean(equations) | Conclusions::WeightedSum(equations) => {
                head(f, "Output1", output, equations.len())?;
                for (equation, number) in equations.iter().zip(1..) {
                    let parameters = list(equation.coefficients.iter().chain([&equation.intercept]));
                    writeln!(f, "MF{number}='rule{number}':'linear',{parameters}")?;
                }
                (0..equations.len()).map(Term::is).collect()
            }
            Conclusions::Fuzzy(fuzzy) => {
                head(f, "Output1", output, output.sets.len())?;
                sets(f, output)?;
                fuzzy.terms.clone()
            }
        };

        writeln!(f, "\n[Rules]")?;
        for (rule, conclusion) in premises.rules.iter().zip(terms) {
            let mut indices = vec!["0".to_owned(); premises.inputs.len()];
            rule.clauses.iter().for_each(|&(input, term)| indices[input] = index(term));
            let connective = if rule.connective == Connective::And { 1 } else { 2 };
            writeln!(f, "{}, {} ({}) : {connective}", indices.join(" "), index(conclusion), rule.weight)?;
        }
        Ok(())
    }
}

fn name_of<'a, T: PartialEq + 'a>(names: impl IntoIterator<Item = &'a (&'a str, T)>, value: T) -> &'a str {
    names.into_iter().find(|(_, other)| *other == value).map_or("", |(name, _)| name)
}

fn head(f: &mut Formatter, section: impl Display, variable: &Variable, count: usize) -> fmt::Result {
    let range = list([&variable.range.0, &variable.range.1]);
    writeln!(f, "\n[{section}]\nName='{}'\nRange={range}\nNumMFs={count}", plain_name(&variable.name))
}

fn sets(f: &mut Formatter, variable: &Variable) -> fmt::Result {
    variable.sets.iter().zip(1..).try_for_each(|(set, number)| {
        // Octave parts this line at these signs, even within quotes.
        let name = plain_name(&set.name).replace(['=', ':', ',', '[', ']'], "_");
        let shape = name_of(SHAPES, set.membership.shape());
        writeln!(f, "MF{number}='{name}':'{shape}',{}", list(set.membership.parameters()))
    })
}

fn list<'a>(numbers: impl IntoIterator<Item = &'a f64>) -> String {
    format!("[{}]", numbers.into_iter().map(|number| format!("{number:?}")).collect::<Vec<_>>().join(" "))
}

fn index(term: Term) -> String {
    format!("{}{}", if term.negated { "-" } else { "" }, term.set + 1)
}
