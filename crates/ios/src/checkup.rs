//! How to get WebDriverAgent running, and a trial of all that Tapsight assumes of it. Nothing is touched.

use std::time::{Duration, Instant};

use device::{Check, CheckResult, Picture};
use serde_json::Value;

use crate::agent::Agent;
use crate::{Address, Error, capture};

const PATIENCE: Duration = Duration::from_secs(15);

/// In order, for this phone, or for any.
pub fn setup_steps(address: Option<&Address>) -> Vec<String> {
    let udid = match address {
        Some(Address::Usb { udid } | Address::Simulator { udid, .. }) => udid,
        _ => "UDID",
    };
    let is_phone = !matches!(address, Some(Address::Simulator { .. }));
    let run = format!(
        "Start it, and leave it running: xcodebuild test -project WebDriverAgent.xcodeproj -scheme WebDriverAgentRunner -destination id={udid}"
    );
    let steps = [
        (true, "On a Mac with Xcode, get WebDriverAgent: git clone https://github.com/appium/WebDriverAgent"),
        (
            is_phone,
            "For a phone, open its project, and choose your team under Signing for WebDriverAgentRunner",
        ),
        (
            is_phone,
            "Plug the phone in, and trust the computer. In its Settings, turn on Developer Mode, and then UI Automation under Developer",
        ),
        (true, &run),
        (
            is_phone,
            "On Linux or Windows, install usbmuxd or Apple Devices. Start the copy that the Mac has installed with go-ios: ios runwda",
        ),
        (true, "Check it: tapsight doctor --device ios"),
    ];
    let needed = steps.into_iter().filter(|(is_needed, _)| *is_needed);
    needed.enumerate().map(|(index, (_, step))| format!("{}. {step}", index + 1)).collect()
}

pub fn check_up(address: &Address) -> Vec<Check> {
    let agent = Agent::with_patience(address.clone(), PATIENCE);
    let check = |subject: &str, failure: CheckResult, outcome: Result<String, Error>| {
        let (result, message) =
            outcome.map_or_else(|error| (failure, error.to_string()), |fact| (CheckResult::Works, fact));
        Check { subject: subject.into(), result, message }
    };
    let mut checks = vec![check("agent", CheckResult::Broken, version(&agent))];
    if checks[0].result == CheckResult::Broken {
        let step = |message| Check { subject: "set-up".into(), result: CheckResult::Lacking, message };
        checks.extend(setup_steps(Some(address)).into_iter().map(step));
        return checks;
    }
    let began = Instant::now();
    let still = agent.screenshot().map(Picture::exact);
    let (took, geometry) = (began.elapsed().as_millis(), still.map(|picture| picture.geometry));
    let size = geometry.clone().map(|own| format!("{}x{} in {took} ms", own.frame.width, own.frame.height));
    let scale = geometry
        .clone()
        .and_then(|own| agent.scale(own))
        .map(|scale| format!("a point is {scale:.1} pixels"));
    let views = geometry.and_then(|own| agent.nodes(own)).map(|nodes| format!("{} views", nodes.len()));
    let simulator = agent.simulator(
        "it cannot install, clear data or set permissions, which only a simulator on this Mac can",
    );
    checks.extend([
        check("display", CheckResult::Broken, unlocked(&agent)),
        check("stills", CheckResult::Broken, size),
        check("video", CheckResult::Lacking, video(address)),
        check("input", CheckResult::Broken, scale),
        check(
            "keyboard",
            CheckResult::Lacking,
            agent.keyboard().map(|up| format!("it is {}up", if up.is_some() { "" } else { "not " })),
        ),
        check("hierarchy", CheckResult::Lacking, views),
        check(
            "apps",
            CheckResult::Lacking,
            simulator.map(|_| "it can install, clear data and set permissions".into()),
        ),
    ]);
    checks
}

fn version(agent: &Agent) -> Result<String, Error> {
    let status: Value = agent.ask("/status")?;
    Ok(format!(
        "WebDriverAgent {} on an {}",
        status["build"]["version"].as_str().unwrap_or("of an old version"),
        agent.model()?
    ))
}

fn unlocked(agent: &Agent) -> Result<String, Error> {
    match agent.ask("/wda/locked")? {
        true => Err(Error::Cannot("it is locked. Unlock it, and set Auto-Lock to Never")),
        false => Ok("it is unlocked".into()),
    }
}

fn video(address: &Address) -> Result<String, Error> {
    let first = capture::jpegs(address).ok().and_then(|mut all| all.next());
    first.map(|_| "it streams".into()).ok_or(Error::Cannot(
        "none came. The mirror shows stills, and tests run all the same. Forward port 9100 too, or name it: ios:http://HOST:PORT?mjpeg=PORT",
    ))
}
