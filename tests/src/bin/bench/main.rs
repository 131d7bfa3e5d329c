//! The project's figures, each beside its peer in the same run. `cargo xtask bench` runs this.

mod ablation;
mod absence;
mod accuracy;
mod arms;
mod explore;
mod icons;
mod locate;
mod mirror;
mod replays;
mod retraining;
mod rigs;
mod soak;
mod speed;
mod stamina;
mod usage;

use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{Parser, ValueEnum};
use serde_json::Value;
use tapsight_tests::{program, python};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Accuracy,
    Icons,
    Ablation,
    Speed,
    Avx2,
    Layers,
    Precision,
    Command,
    Reading,
    Steps,
    Memory,
    Mirror,
    Locate,
    Search,
    Absence,
    Traces,
    Replays,
    Camera,
    Keyboards,
    Taps,
    Rig,
    Faults,
    Stop,
    Game,
    Apps,
    Screens,
    Review,
    Kills,
    Explore,
    Findings,
    Suite,
    Changes,
    Pairs,
    Flaws,
    Launch,
    Scale,
    Soak,
    Motion,
}

#[derive(Parser)]
struct Arguments {
    /// All but `ablation`, `soak` and `motion`, which take an hour or more, if none is named
    parts: Vec<Part>,
    /// Only these of the traces
    #[arg(long)]
    task: Vec<String>,
    /// Only the generated apps of these seeds
    #[arg(long, default_values_t = explore::FRESH_SEEDS, value_delimiter = ',')]
    seed: Vec<u64>,
    /// That each run of the ablation sees
    #[arg(long, default_value_t = 4000)]
    images: u64,
    /// That `soak` and `motion` last
    #[arg(long, default_value_t = 60)]
    minutes: u64,
    /// The last release's `tapsight`, which `steps` compares with. `mirror` takes the `tapsight-studio` beside it
    #[arg(long, value_name = "FILE")]
    release: Option<PathBuf>,
    /// Be the program that `kills` kills
    #[arg(long, hide = true)]
    save_in: Option<PathBuf>,
}

fn main() {
    let Arguments { parts, task, seed, images, minutes, release, save_in } = Arguments::parse();
    if let Some(workspace) = save_in {
        tapsight_tests::kills::save_for_ever(&workspace);
    }
    let is_wanted = |part: &&Part| {
        parts.contains(part) || parts.is_empty() && ![Part::Ablation, Part::Soak, Part::Motion].contains(part)
    };
    for part in Part::value_variants().iter().filter(is_wanted) {
        match part {
            Part::Accuracy => accuracy::shipped(),
            Part::Icons => icons::measure(),
            Part::Ablation => ablation::measure(images),
            Part::Speed => speed::network_and_training(),
            Part::Avx2 => speed::held_to_avx2(),
            Part::Layers => speed::layers(),
            Part::Precision => speed::precision(),
            Part::Command => speed::whole_command(),
            Part::Reading => speed::reading(),
            Part::Steps => speed::steps(release.as_deref()),
            Part::Memory => usage::memory(),
            Part::Mirror => mirror::measure(release.as_deref()),
            Part::Locate => locate::pairs(),
            Part::Search => locate::time(),
            Part::Absence => absence::measure(),
            Part::Traces => replays::traces(&task),
            Part::Replays => replays::examples(),
            Part::Camera => rigs::camera(),
            Part::Keyboards => rigs::keyboards(),
            Part::Taps => rigs::taps(),
            Part::Rig => rigs::runs(),
            Part::Faults => arms::faults(),
            Part::Stop => arms::stop(),
            Part::Game => retraining::game(),
            Part::Apps => retraining::apps(),
            Part::Screens => retraining::screens(),
            Part::Review => retraining::large_workspace(),
            Part::Kills => retraining::kills(),
            Part::Explore => explore::coverage(&seed),
            Part::Findings => explore::findings(),
            Part::Suite => explore::suite(),
            Part::Changes => explore::changes(&seed),
            Part::Pairs => explore::pairs(),
            Part::Flaws => explore::flaws(),
            Part::Launch => stamina::launch(),
            Part::Scale => stamina::scale(),
            Part::Soak => soak::with_faults(minutes),
            Part::Motion => soak::in_motion(minutes),
        }
    }
}

fn json(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn score(shared: &Path, scorer: &str, set: &Path) -> Command {
    let mut score = python();
    score.arg(shared.join("tools/score.py")).arg(scorer).arg(set).env("TAPSIGHT", program("tapsight"));
    score
}
