//! Stands for one of Android's programs in a real shell: it has the stand-in phone run its arguments.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::ExitCode;

fn main() -> anyhow::Result<ExitCode> {
    let mut words = Vec::from_iter(std::env::args());
    words[0] = Path::new(&words[0]).file_name().unwrap().to_string_lossy().into();
    let mut phone = std::os::unix::net::UnixStream::connect(std::env::var("STAND_IN")?)?;
    writeln!(phone, "{}", serde_json::to_string(&words)?)?;
    let (mut reply, mut head) = (BufReader::new(phone), String::new());
    reply.read_line(&mut head)?;
    let (errors, status): (String, u8) = serde_json::from_str(&head)?;
    eprint!("{errors}");
    std::io::copy(&mut reply, &mut std::io::stdout())?;
    Ok(status.into())
}
