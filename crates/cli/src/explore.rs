use std::io::IsTerminal;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;
use studio::{
    Adb, Chart, Ending, Exploration, ExploreConfig, Limits, MAP_PAGE, Map, Redactor, Rules, RunRules,
    Session, Variables,
};

use crate::output::Output;
use crate::{ModelChoice, text_model};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// demo, adb, adb:SERIAL, ios, ios:UDID, ios:URL or rig:NAME
    #[arg(long)]
    device: String,
    /// Write map.html and the tests into this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The app's package, if it is not the one in front
    #[arg(long, value_name = "PACKAGE")]
    app: Option<String>,
    /// Run this test at each start, as to sign in
    #[arg(long, value_name = "TEST")]
    first: Option<PathBuf>,
    /// Clear the app's data at each start
    #[arg(long)]
    clear_data: bool,
    /// Type this into fields whose label says NAME. A secret is safer in the environment, as TAPSIGHT_VAR_NAME
    #[arg(long = "var", value_name = "NAME=VALUE")]
    assignments: Vec<String>,
    /// A YAML file of such values, with `name: value` on each line
    #[arg(long, value_name = "FILE")]
    vars: Option<PathBuf>,
    /// These values are no secrets, and may be written into the tests and the map
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    plain: Vec<String>,
    /// What to keep away from, in place of the explore.yaml in DIR or its workspace
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Touch what says this, though the rules forbid it
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    allow: Vec<String>,
    /// Never touch what says this
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    forbid: Vec<String>,
    /// Touch nothing on the screen of this name
    #[arg(long, value_name = "SCREEN")]
    fence: Vec<String>,
    /// For all of the work
    #[arg(long, default_value_t = 10.0, value_name = "N")]
    minutes: f64,
    /// End the exploring after this many taps, swipes and keys, and go on to the tests
    #[arg(long, value_name = "N")]
    actions: Option<std::num::NonZeroUsize>,
    /// Decides the order in which like controls are tried
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Go on with the map in DIR, by the rules that it was given
    #[arg(long, conflicts_with = "seed")]
    resume: bool,
    /// Show what is new, changed or gone since this earlier exploration
    #[arg(long, value_name = "DIR")]
    compare: Option<PathBuf>,
    /// Make the map and the findings, and no suite
    #[arg(long)]
    no_tests: bool,
    /// Go on without the text model, though no forbidden word can then be read
    #[arg(long)]
    without_text: bool,
    /// An arm that does not home is at its parking place
    #[arg(long)]
    parked: bool,
    #[command(flatten)]
    choice: ModelChoice,
}

pub(crate) fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let out = &arguments.out;
    let limits = Limits {
        time: studio::exploring_time(arguments.minutes)?,
        actions: arguments.actions.map(usize::from),
        makes_tests: !arguments.no_tests,
    };
    let file = arguments.rules.as_deref().map(Rules::open).transpose()?;
    let usual = if file.is_some() { Rules::default() } else { studio::explorer_rules(out)? };
    let added = Rules {
        allowed: arguments.allow,
        forbidden: arguments.forbid,
        fenced_screens: arguments.fence,
        fenced_regions: vec![],
    };
    let values = Variables::gather(&arguments.assignments, arguments.vars.as_deref())?;
    let first = arguments.first.as_deref().map(Session::open).transpose()?;
    let earlier = arguments.compare.as_deref().map(Map::open).transpose()?;
    let model = arguments.choice.model.map_or_else(|| studio::explorer_model(out), |file| Ok(Some(file)))?;
    let perception = text_model::perception(model.as_deref(), vec![])?;
    let without_text = arguments.without_text || !perception.reads() && agrees_to_go_blind();
    let stop = crate::run::stop_on_ctrl_c()?;
    let devices = studio::open_devices(&Adb::from_environment(), &[arguments.device], out)?;
    eprintln!("warning: an unknown icon can do anything, even delete or pay. Explore with a test account");

    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let progress = |map: &Map, phase, _| {
        if !spinner.is_hidden() {
            spinner.set_message(format!("{phase:?}: {}", map.chart(None).summary()));
        }
    };
    let exploration = Exploration {
        device: &devices[0],
        driver: devices[0].driver(&perception, &Redactor::default()),
        without_text,
        parked: arguments.parked,
        config: ExploreConfig {
            app: arguments.app.as_deref(),
            first: first.as_ref(),
            clears_data: arguments.clear_data,
            values: &values,
            plain: &arguments.plain,
            rules: &usual,
            folder: out,
            earlier: earlier.as_ref(),
            limits,
            stop,
            progress: &progress,
        },
    };
    let (ending, chart) =
        exploration.run((!arguments.resume).then_some(arguments.seed), RunRules { file, added })?;
    spinner.finish_and_clear();
    print(ending, &chart, out, output)
}

fn agrees_to_go_blind() -> bool {
    let is_yes = || {
        eprint!("Without the text model, Delete and Pay look like any other button. Explore anyway? [y/N] ");
        let typed = std::io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        ["y", "yes"].contains(&typed.trim().to_lowercase().as_str())
    };
    std::io::stdin().is_terminal() && is_yes()
}

fn print(ending: Ending, chart: &Chart, folder: &std::path::Path, output: Output) -> anyhow::Result<()> {
    let path = |name: &str| folder.join(name).to_string_lossy().into_owned();
    for finding in &chart.findings {
        let (screen, flow) = (&chart.screens[finding.screen].name, finding.flow.as_deref().map(path));
        let record = json!({ "finding": finding.kind, "screen": screen, "what": finding.sentence, "reason": finding.reason, "flow": flow });
        output.print(&record, || {
            let reason =
                finding.reason.iter().map(|reason| format!(": {}", reason.replace(char::is_control, " ")));
            let unproven =
                if finding.area.is_some() { "The map marks it" } else { "It was not brought about again" };
            let again = flow.as_deref().unwrap_or(unproven);
            format!("Finding {}{}\n        {again}", finding.sentence, String::from_iter(reason))
        })?;
    }
    for (name, own) in &chart.tests {
        output.print(&json!({ "test": name, "session": path(own) }), || format!("Test    {name}"))?;
    }
    for (difference, screen, sentence) in chart.differences() {
        let record =
            json!({ "difference": difference, "screen": chart.screens[screen].name, "what": sentence });
        output.print(&record, || format!("{:<7} {sentence}", format!("{difference:?}")))?;
    }
    let ([screens, transitions, tested], page) = (chart.counts(), path(MAP_PAGE));
    let record = json!({ "ending": ending, "screens": screens, "transitions": transitions, "tested": tested, "not_replayed": chart.unproven, "actions": chart.actions, "map": page });
    let more = match ending {
        Ending::Done => "",
        Ending::OutOfTime => "\nThe time ran out. Go on by --resume",
        Ending::OutOfActions => "\nThe actions ran out. Go on by --resume",
        Ending::Stopped => "\nIt was stopped. Go on by --resume",
    };
    output.print(&record, || format!("{}. See {page}{more}", chart.summary()))
}
