//! A stand-in arm as a program, for trying Tapsight by hand.

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    use clap::{Parser, ValueEnum};
    use tapsight_tests::firmware::{Fault, Model, Quirks, START, StandIn};

    const WORDS: &str = "alarm, reset, garbage, corrupt, lose, silence, refuse, unplug, fix, carry, where";

    /// An arm's firmware on a pseudo-terminal. Type a word to cause a fault.
    #[derive(Parser)]
    struct Arguments {
        #[arg(default_value = "grbl")]
        firmware: Model,
        #[command(flatten)]
        quirks: Quirks,
    }

    let Arguments { firmware, quirks } = Arguments::parse();
    let arm = StandIn::with(firmware, quirks);
    println!("{}\nThat is its port. The glass is at Z 0. Type here: {WORDS}", arm.port);
    for word in std::io::stdin().lines() {
        match word?.trim() {
            "fix" => arm.fix(),
            "carry" => arm.carry_to(START),
            "where" => {
                let tool = arm.tool();
                println!("At {:?}\nPresses: {:?}\nComplaints: {:?}", tool.at, tool.presses, arm.complaints());
            }
            word => match Fault::from_str(word, true) {
                Ok(fault) => arm.inject(fault),
                Err(_) => println!("Type one of: {WORDS}"),
            },
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("the stand-in arms need a pseudo-terminal. Run this on Linux")
}
