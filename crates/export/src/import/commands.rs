//! Each of Maestro's commands as steps.

use flow::file::{MAX_TIMEOUT, Node, Parsed, Value, quoted, write_place};
use flow::{DIRECTIONS, Direction, Part, Problem, Selector, Share, word};
use screen::Frame;

use super::conversion::{Command, Conversion, NOTHING, step};
use super::selector::truth;
use super::text::{self, CLIPBOARD};
use crate::maestro::setups::KEYS;
use crate::quote;
use crate::walk::Lines;

/// What Maestro erases if it is not told how much.
const ERASES_ALL: usize = 50;
/// Ours scrolls more slowly, so that it passes no row unseen.
const MIN_SCROLL_MILLISECONDS: u128 = 30_000;
const SECRET_WORDS: [&str; 5] = ["password", "passcode", "secret", "token", "_key"];
const RANDOM: [(&str, &str); 7] = [
    ("Text", "letters"),
    ("Number", "digits"),
    ("Email", "email"),
    ("PersonName", "name"),
    ("CityName", "city"),
    ("CountryName", "country"),
    ("ColorName", "colour"),
];

impl Conversion<'_> {
    pub(super) fn convert(&mut self, command: &Command) -> Parsed<Lines> {
        let Command { name, value, line } = *command;
        let plain = |first: &str| command.options(&[]).map(|_| step(first.into(), []));
        Ok(match name {
            "tapOn" => self.tap("tap", command)?,
            "doubleTapOn" => self.tap("double_tap", command)?,
            "longPressOn" => self.tap("long_press", command)?,
            "swipe" => self.swipe(command)?,
            "scroll" => plain("swipe: { from: [50%, 50%], to: [50%, 10%] }")?,
            "scrollUntilVisible" => self.scroll_until_visible(command)?,
            "inputText" => input(command.required("text")?)?,
            "pasteText" => plain(&format!("type: ${{{CLIPBOARD}}}"))?,
            "eraseText" => match command
                .main("charactersToErase")
                .map(Node::count)
                .transpose()?
                .filter(|&count| count < ERASES_ALL)
            {
                Some(count) => {
                    step(format!("repeat: {count}"), ["steps:".into(), "  - key: backspace".into()])
                }
                None => step("clear".into(), []),
            },
            "back" => plain("key: back")?,
            "pressKey" => step(
                format!(
                    "key: {}",
                    word(&flow::KEYS, command.required("key")?.one_of("a key that Tapsight has", &KEYS)?)
                ),
                [],
            ),
            "hideKeyboard" | "hide keyboard" => plain("hide_keyboard")?,
            "action" => {
                self.convert(&Command { name: &value.string()?, value: &Node::nothing(line), line })?
            }
            "assertVisible" => step(format!("assert_visible: {}", self.target(value)?), []),
            "assertNotVisible" => {
                step(format!("assert_absent: {}", self.target(value)?), ["whole: true".into()])
            }
            "extendedWaitUntil" => self.wait_until(command)?,
            "waitForAnimationToEnd" => command.options(&["timeout"]).map(|_| vec![NOTHING.into()])?,
            "assertTrue" => step(
                format!(
                    "assert_true: {}",
                    quoted(&format!("${{{}}}", truth(command.required("condition")?)?))
                ),
                [],
            ),
            "assertScreenshot" => self.assert_screenshot(command)?,
            "copyTextFrom" => step(format!("read: {}", self.target(value)?), [format!("into: {CLIPBOARD}")]),
            "setClipboard" => {
                step("set:".into(), [format!("  {CLIPBOARD}: {}", text::plain(command.required("text")?)?)])
            }
            "takeScreenshot" => {
                if command.options(&["path", "cropOn"])?.node("cropOn").is_some() {
                    self.lose(name, line, "the whole screen is saved, and not `cropOn`".into());
                }
                step(format!("screenshot: {}", quoted(&picture_name(command.required("path")?)?)), [])
            }
            "startRecording" | "stopRecording" => {
                self.lose(name, line, "it is left out. With --report, a test that fails has a video".into());
                vec![quote::comment(&format!("{name} is left out."))]
            }
            "evalScript" => {
                let script = |part| {
                    if let Part::Script(source) = part {
                        Some(format!("- script: {}", quoted(&source)))
                    } else {
                        None
                    }
                };
                let steps =
                    Vec::from_iter(text::parts(command.required("script")?)?.into_iter().filter_map(script));
                if steps.is_empty() {
                    vec![quote::comment("An evalScript with no `${…}` did nothing here.")]
                } else {
                    steps
                }
            }
            "runScript" => self.run_script(command)?,
            "runFlow" => self.run_flow(command)?,
            "retry" => self.retry(command)?,
            "repeat" => self.repeat(command)?,
            _ => match RANDOM.iter().find(|(kind, _)| name.strip_prefix("inputRandom") == Some(kind)) {
                Some((_, function)) => {
                    let length =
                        command.main("length").map(Node::count).transpose()?.map(|length| length.to_string());
                    step(format!("type: ${{random.{function}({})}}", length.unwrap_or_default()), [])
                }
                None => self.set_up(command)?,
            },
        })
    }

    fn tap(&self, verb: &str, command: &Command) -> Parsed<Lines> {
        let target = match command.value.entry("point") {
            Some(point) if self.selector(command.value)? == Selector::default() => {
                format!("{{ at: {} }}", write_place(share(point)?))
            }
            Some(point) if share(point) != Ok([0.5, 0.5]) => {
                return Err(Problem::new(
                    point.line,
                    "a target is touched in its middle, and not at a `point` in it",
                ));
            }
            _ => self.target(command.value)?,
        };
        let tap = step(format!("{verb}: {target}"), []);
        Ok(
            match command
                .value
                .entry("repeat")
                .map(Node::count)
                .transpose()?
                .filter(|&times| times > 1 && verb == "tap")
            {
                Some(times) => step(format!("repeat: {times}"), ["steps:".into(), format!("  {}", tap[0])]),
                None => tap,
            },
        )
    }

    fn swipe(&self, command: &Command) -> Parsed<Lines> {
        let options =
            command.options(&["direction", "from", "start", "end", "duration", "waitToSettleTimeoutMs"])?;
        let duration = options.get("duration", milliseconds)?.map(|time| format!("duration: {time}ms"));
        let [from, to] = match (options.get("direction", direction)?, options.node("from")) {
            (Some(_), Some(from)) if from.entry("point").is_some() => {
                return Err(Problem::new(
                    from.line,
                    "a swipe starts in its target's middle, and not at a `point` in it",
                ));
            }
            // Maestro's goes on almost to the screen's edge.
            (Some(way), Some(from)) => {
                let options =
                    [format!("from: {}", self.target(from)?), "by: 80%".into()].into_iter().chain(duration);
                return Ok(step(format!("swipe: {}", word(&DIRECTIONS, way)), options));
            }
            (Some(Direction::Up), None) => [[0.5, 0.5], [0.5, 0.1]],
            (Some(Direction::Down), None) => [[0.5, 0.2], [0.5, 0.9]],
            (Some(Direction::Left), None) => [[0.9, 0.5], [0.1, 0.5]],
            (Some(Direction::Right), None) => [[0.1, 0.5], [0.9, 0.5]],
            (None, _) => [share(command.required("start")?)?, share(command.required("end")?)?],
        };
        Ok(step(format!("swipe: {{ from: {}, to: {} }}", write_place(from), write_place(to)), duration))
    }

    fn scroll_until_visible(&self, command: &Command) -> Parsed<Lines> {
        let options = command.options(&[
            "element",
            "direction",
            "timeout",
            "centerElement",
            "speed",
            "visibilityPercentage",
            "waitToSettleTimeoutMs",
        ])?;
        let options = [
            options.get("direction", direction)?.map(|way| format!("direction: {}", word(&DIRECTIONS, way))),
            command.is_set("centerElement").then(|| "centre: true".into()),
            Some(format!(
                "timeout: {}",
                time(options.get("timeout", milliseconds)?.unwrap_or(0).max(MIN_SCROLL_MILLISECONDS))
            )),
        ];
        Ok(step(
            format!("scroll_to: {}", self.target(command.required("element")?)?),
            options.into_iter().flatten(),
        ))
    }

    fn wait_until(&mut self, command: &Command) -> Parsed<Lines> {
        let options = command.options(&["visible", "notVisible", "timeout"])?;
        let timeout = options.get("timeout", milliseconds).unwrap_or_else(|Problem { line, .. }| {
            self.lose(
                command.name,
                line,
                "its `timeout` is no fixed number, so it waits for a minute".into(),
            );
            Some(60_000)
        });
        let timeout = || timeout.map(|timeout| format!("timeout: {}", time(timeout)));
        let visible = options
            .get("visible", |node| self.target(node))?
            .map(|target| step(format!("wait_for: {target}"), timeout()));
        let absent = options.get("notVisible", |node| self.target(node))?;
        let absent = absent.map(|target| {
            step(format!("assert_absent: {target}"), ["whole: true".into()].into_iter().chain(timeout()))
        });
        visible
            .into_iter()
            .chain(absent)
            .reduce(|a, b| [a, b].concat())
            .ok_or(Problem::new(command.line, "it needs `visible` or `notVisible`"))
    }

    fn assert_screenshot(&mut self, command: &Command) -> Parsed<Lines> {
        let (options, path) = (command.options(&["path", "thresholdPercentage"])?, command.required("path")?);
        let file = self.source.path.with_file_name(path.string()?);
        let file = if file.is_file() { file } else { file.with_added_extension("png") };
        let picture = Frame::open(&file).map_err(|error| Problem::new(path.line, error))?;
        let likeness = options.get("thresholdPercentage", |node| {
            node.scalar("a fixed percentage", |text| {
                text.parse().ok().filter(|own| (0.0..=100.0).contains(own))
            })
        })?;
        // Other flows of this folder may have a picture of the same name.
        let name = format!("{}-{}", picture_name(path)?, self.layout.files.len());
        self.layout.files.insert(
            self.place.with_file_name(flow::APPROVED_FOLDER).join(format!("{name}.png")),
            picture.to_png(),
        );
        Ok(step(
            format!("assert_screenshot: {}", quoted(&name)),
            [format!("tolerance: {:.1}%", 100.0 - likeness.unwrap_or(95.0f32))],
        ))
    }
}

/// Maestro has no secrets, so a value is taken for one by its name.
fn input(node: &Node) -> Parsed<Lines> {
    let is_secret = match &text::parts(node)?[..] {
        [] => return Ok(vec![quote::comment("An empty text was typed here.")]),
        [Part::Variable(name) | Part::Script(name)] => {
            SECRET_WORDS.iter().any(|word| name.to_lowercase().contains(word))
        }
        _ => false,
    };
    Ok(step(format!("type: {}", text::plain(node)?), is_secret.then(|| "secret: true".into())))
}

fn direction(node: &Node) -> Parsed<Direction> {
    node.one_of("a direction", &DIRECTIONS)
}

fn share(node: &Node) -> Parsed<Share> {
    let percent = |part: &str| {
        part.trim()
            .trim_end_matches('%')
            .parse::<u8>()
            .ok()
            .filter(|&own| own <= 100)
            .map(|own| f32::from(own) / 100.0)
    };
    let place = |text: &str| {
        text.split_once(',')
            .filter(|_| text.contains('%'))
            .and_then(|(x, y)| Some([percent(x)?, percent(y)?]))
    };
    let text = if let Value::Text(text) = &node.value { text } else { "" };
    place(text).ok_or(Problem::new(
        node.line,
        "a place must be in whole percent of the screen, since pixels differ from phone to phone",
    ))
}

fn milliseconds(node: &Node) -> Parsed<u128> {
    node.scalar("a fixed number of milliseconds", |digits| digits.replace('_', "").parse().ok())
        .map(|time: u128| time.min(MAX_TIMEOUT.as_millis()))
}

fn time(milliseconds: u128) -> String {
    if milliseconds.is_multiple_of(1000) {
        format!("{}s", milliseconds / 1000)
    } else {
        format!("{milliseconds}ms")
    }
}

/// The end of a path, with only the signs that a picture's name may have.
fn picture_name(path: &Node) -> Parsed<String> {
    let path = path.string()?;
    let words =
        path.trim_end_matches(".png").split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_');
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    Ok(Some(&name[name.len().saturating_sub(70)..])
        .filter(|name| !name.is_empty() && screen::is_portable_name(name))
        .unwrap_or("screen")
        .into())
}
