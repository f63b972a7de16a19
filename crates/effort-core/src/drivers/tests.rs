use super::*;
use crate::{
    Rating::{High, Low},
    Seed, SizeUnit,
    conformance::{Ratings, sample},
};

fn inputs<const N: usize>(columns: [Column; N]) -> Inputs {
    Inputs::new(columns).unwrap()
}

fn profiles(inputs: &Inputs) -> Result<Vec<Profile>> {
    Drivers::find(inputs)?.profiles(inputs)
}

#[test]
fn the_columns_tell_the_variant() {
    let [none, old, new] = [Ratings::None, Ratings::Cocomo81, Ratings::Cocomo2].map(|r| sample(r, 50, Seed(1)));
    std::assert_matches!(Drivers::find(none.inputs()), Err(Error::NotApplicable(_)));
    assert_eq!(profiles(old.inputs()).unwrap()[0].variant(), Variant::Intermediate);
    assert_eq!(profiles(new.inputs()).unwrap()[0].variant(), Variant::PostArchitecture);
    let refusal = Drivers::find_among(old.inputs(), &[Variant::PostArchitecture]).unwrap_err();
    assert_eq!(refusal.to_string(), "not applicable, because the drivers are those of intermediate COCOMO 81");
    let early = inputs([Column::ratings("PERS", [High]), Column::ratings("SCED", [Low])]);
    assert_eq!(profiles(&early).unwrap()[0].product(), 0.83 * 1.14);
}

#[test]
fn aliases_numbers_and_gaps_are_read() {
    let projects = inputs([
        Column::ratings("AEXP", [Some(High), None]),
        Column::numbers("pexp", [Some(1.05), None]),
        Column::categories("Ltex", ["low", "0.9"]),
    ]);
    let products: Vec<f64> = profiles(&projects).unwrap().iter().map(Profile::product).collect();
    assert_eq!(products, [0.88 * 1.05 * 1.09, 0.9]);
}

#[test]
fn everyday_words_are_not_taken_for_drivers() {
    let (team, time) = (Column::numbers("team", [4.0]), Column::numbers("time", [18.0]));
    let projects = inputs([team, time, Column::categories("site", ["Oslo"]), Column::ratings("cplx", [High])]);
    assert_eq!(Drivers::find(&projects).unwrap().columns().collect::<Vec<_>>(), [(Driver::Cplx, "cplx")]);
    assert!(Drivers::find(&inputs([Column::numbers("time", [1.0])])).is_err());
}

#[test]
fn a_bad_cell_is_named() {
    let refusal = |column| profiles(&inputs([column])).unwrap_err().to_string();
    assert!(refusal(Column::ratings("stor", [High, Low])).starts_with("row 2, column `stor`: STOR has no rating"));
    assert!(refusal(Column::numbers("rely", [1.0, 4.0])).starts_with("row 2, column `rely`: 4 is no value"));
    assert!(refusal(Column::categories("mode", ["organic", "agile"])).starts_with("row 2, column `mode`"));
}

#[test]
fn lines_are_never_taken_for_thousands_of_lines() {
    let size = Column::size("loc", [3000.0, 196_600.0]);
    let unstated = inputs([size.clone()]);
    assert!(Lines::find(&unstated).unwrap_err().to_string().contains("implausible in thousands of lines"));
    let stated = Lines::find(&inputs([size.clone().in_unit(SizeUnit::Lines)])).unwrap();
    assert_eq!(stated.kloc(&unstated).unwrap(), [3.0, 196.6]);
    let assumed = Lines::find(&inputs([Column::size("loc", [3.0, 196.6])])).unwrap();
    assert!(assumed.kloc(&unstated).is_err());
    assert!(Lines::find(&inputs([size.in_unit(SizeUnit::FunctionPoints)])).is_err());
}
