//! `effort cocomo`.

use super::effort;

/// The exit code, and standard output followed by standard error.
fn cocomo(arguments: &str) -> (i32, String) {
    let output = effort().arg("cocomo").args(arguments.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn check(arguments: &str, code: i32, expected: &[&str]) {
    let (found, text) = cocomo(arguments);
    assert_eq!(found, code, "{arguments}: {text}");
    expected.iter().for_each(|words| assert!(text.contains(words), "{arguments}: no `{words}` in\n{text}"));
}

#[test]
fn the_output_names_the_variant_and_each_unit() {
    let basic = ["basic COCOMO 81, organic", "91.33 person-months", "13.90 months", "6.57 people"];
    check("--kloc 32 --mode organic --variant basic", 0, &basic);
    check("--kloc 32 --mode organic", 0, &["intermediate COCOMO 81", "121.77 person-months", "15.50 months"]);
    check("--kloc 100", 0, &["post-architecture COCOMO II.2000", "465.32 person-months", "25.87 months"]);
}

#[test]
fn each_driver_shows_what_it_adds() {
    check("--kloc 100 --sced very_low", 0, &["665.40 person-months", "19.40 months", "SCED", "1.430", "200.1"]);
}

#[test]
fn the_drivers_tell_the_variant() {
    check("--kloc 10 --pers xl", 0, &["early design"]);
    check("--kloc 10 --virt 1.1 --aexp h", 0, &["intermediate COCOMO 81, semidetached"]);
    check("--kloc 10 --aexp h --pexp h", 0, &["post-architecture", "APEX", "PLEX"]);
    check("--table --variant intermediate", 0, &["MODP", "1.24"]);
}

#[test]
fn json_has_the_unrounded_figures() {
    let json: serde_json::Value = serde_json::from_str(&cocomo("--kloc 100 --format json").1).unwrap();
    assert!((json["person_months"].as_f64().unwrap() - 465.3153).abs() < 1e-4);
    assert_eq!(json["drivers"].as_array().unwrap().len(), 22);
}

#[test]
fn bad_input_is_refused() {
    check("--kloc 10 --time low", 1, &["it defines nominal, high, very high, extra high"]);
    check("--kloc 10 --mode organic --site high", 1, &["has no driver SITE"]);
    check("--kloc 10 --mode organic --variant early-design", 1, &["has no modes"]);
    check("--kloc 10 --aexp h --apex l", 1, &["one driver"]);
    check("--kloc -3", 1, &["is no size"]);
    check("--kloc 10 --rely tall", 2, &["`tall` is no rating"]);
}

#[test]
fn a_size_that_looks_like_lines_gets_a_note() {
    check("--kloc 32000", 0, &["--kloc is in thousands of lines", "give --kloc 32\n"]);
    assert!(!cocomo("--kloc 2000").1.contains("note:"));
}
