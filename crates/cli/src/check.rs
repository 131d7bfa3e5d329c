use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use crate::FAILED;
use crate::output::Output;

pub(crate) fn run(paths: &[PathBuf], output: Output) -> anyhow::Result<ExitCode> {
    let tests = studio::check_sessions(paths)?;
    for (file, checked) in &tests {
        let (name, error) = (checked.as_ref().ok(), checked.as_ref().err().map(ToString::to_string));
        error.iter().for_each(|error| eprintln!("error: {error}"));
        if output.json {
            output.print(
                &json!({ "file": file.to_string_lossy(), "session": name, "error": error }),
                String::new,
            )?;
        }
    }
    let invalid = tests.iter().filter(|(_, checked)| checked.is_err()).count();
    if !output.json {
        output.print(&(), || format!("{} valid, {invalid} invalid", tests.len() - invalid))?;
    }
    Ok(if invalid == 0 { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
}
