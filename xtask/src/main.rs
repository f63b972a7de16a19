//! Development tasks: `cargo xtask study`, `reproduce`, `bench` and `ci`.

use std::{
    env,
    path::Path,
    process::{Command, ExitCode},
};

const USAGE: &str = "\
Usage: cargo xtask TASK [ARGS]

Tasks:
  study      Compare the models; ARGS are those of `effort study`
  reproduce  Reproduce a paper; ARGS are those of `effort reproduce`
  bench      Time everything beside the Python peers
  ci         Run every check that CI runs";

fn main() -> ExitCode {
    let mut args = env::args_os().skip(1);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let task = args.next().unwrap_or_default();
    let mut command = match task.to_str() {
        Some(task @ ("study" | "reproduce")) => run(&root, "effort", &[task]),
        Some("bench") => run(&root, "effort-benches", &[]),
        Some("ci") => {
            let mut command = Command::new("bash");
            command.arg(root.join(".ci/run"));
            command
        }
        Some("help" | "--help" | "-h") => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    // Some build scripts watch the variables that cargo set for this program, and would be run again.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    match command.args(args).status() {
        Ok(status) => ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)),
        Err(error) => {
            eprintln!("error: cannot start {}: {error}", command.get_program().display());
            ExitCode::FAILURE
        }
    }
}

/// Runs one of the workspace's programs. Naming no package gives the dependencies the features that they have under
/// `cargo test --workspace`, so the two share one build.
fn run(root: &Path, binary: &str, args: &[&str]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(["run", "--bin", binary, "--manifest-path"]).arg(root.join("Cargo.toml")).arg("--").args(args);
    command
}
