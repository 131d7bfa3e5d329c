//! Reads touch events from the phone's touchscreen, with `getevent`.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use screen::{Point, Shares};

use crate::Error;
use crate::shell::{Shell, quote};
use crate::status::Display;
use crate::stream::Stream;

/// The longest time that an event takes to reach this computer.
const LATENCY: Duration = Duration::from_millis(120);
/// Time for `getevent` to open the device. It does not report when it has.
const START: Duration = Duration::from_millis(500);
/// The kernel's event types and codes, as `getevent` prints them.
const X: &str = "0035";
const Y: &str = "0036";
const SYNC: [&str; 2] = ["0000", "0000"];
const TRACKING_ID: [&str; 2] = ["0003", "0039"];
const TOUCH_BUTTON: [&str; 2] = ["0001", "014a"];

pub struct TouchEvents {
    /// Waits a moment for one, and gives it in the screen's natural orientation.
    pub next: Box<dyn FnMut() -> Option<Point<Shares>>>,
    pub quarter_turns: u8,
}

#[derive(Debug, PartialEq)]
struct Panel {
    device: String,
    axes: [Axis; 2],
    is_down: bool,
    was_down: bool,
}

/// The kernel sends a value only when it changes.
#[derive(Debug, PartialEq)]
struct Axis {
    value: f32,
    least: f32,
    most: f32,
}

pub(crate) fn listen(shell: &Shell) -> Result<TouchEvents, Error> {
    let quarter_turns = Display::read(shell)?.quarter_turns;
    let mut panel =
        Panel::among(&shell.attempt("getevent -p", Duration::ZERO)?.words()).ok_or(Error::NoTouchScreen)?;
    let stream = Stream::start(shell, format!("getevent {}", quote(&panel.device)));
    std::thread::sleep(START);
    let mut unread = VecDeque::new();
    let next = move || {
        let (deadline, stream) = (Instant::now() + LATENCY, &stream);
        loop {
            while let Some(end) = unread.iter().position(|&byte| byte == b'\n') {
                let line: Vec<_> = unread.drain(..=end).collect();
                if let Some(touch) = panel.parse_line(&String::from_utf8_lossy(&line)) {
                    return Some(touch);
                }
            }
            unread.extend(stream.chunks.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()?);
        }
    };
    Ok(TouchEvents { next: Box::new(next), quarter_turns })
}

impl Panel {
    /// The largest of the listed devices that are screens.
    fn among(listing: &str) -> Option<Self> {
        let read = |device: &str| {
            let axis = |code: &str| {
                let line = device.lines().find(|line| {
                    line.split(": value").next().is_some_and(|head| head.trim().ends_with(code))
                        && line.contains(": value")
                })?;
                let number =
                    |name: &str| line.split_once(name)?.1.split(',').next()?.trim().parse::<i32>().ok();
                let [value, least, most] =
                    [number("value")?, number("min")?, number("max")?].map(|number| number as f32);
                (least < most).then_some(Axis { value, least, most })
            };
            let path = device.lines().next()?.split_once(": ")?.1.trim();
            Some(Self { device: path.into(), axes: [axis(X)?, axis(Y)?], is_down: false, was_down: false })
        };
        let screens = listing.split("add device").filter(|device| device.contains("INPUT_PROP_DIRECT"));
        screens.filter_map(read).max_by_key(|panel| panel.axes[1].most as u32)
    }

    /// Where a new touch is, in the screen's natural orientation, once `line` completes one.
    fn parse_line(&mut self, line: &str) -> Option<Point<Shares>> {
        let [kind, code, value] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let value = u32::from_str_radix(value, 16).ok()? as i32;
        match [kind, code] {
            ["0003", X] => self.axes[0].value = value as f32,
            ["0003", Y] => self.axes[1].value = value as f32,
            TRACKING_ID => self.is_down = value >= 0,
            TOUCH_BUTTON => self.is_down = value > 0,
            SYNC if !std::mem::replace(&mut self.was_down, self.is_down) && self.is_down => {
                let share = |Axis { value, least, most }: &Axis| (value - least + 0.5) / (most - least + 1.0);
                return Some(self.axes.each_ref().map(share).into());
            }
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_touch_is_told_once_even_where_the_kernel_repeats_no_value() {
        let listing = "could not get driver version for /dev/input/mice\nadd device 1: /dev/input/event4\n  name: \"pad\"\n    ABS (0003): 0035  : value 0, min 0, max 9000, fuzz 0\n 0036  : value 0, min 0, max 9000, fuzz 0\n  input props:\n    INPUT_PROP_POINTER\nadd device 2: /dev/input/event2\r\n  events:\r\n    KEY (0001): 0035  0036 \r\n    ABS (0003): 0035  : value 0, min 0, max 999, fuzz 0, flat 0, resolution 0\r\n                0036  : value 0, min 0, max 1999, fuzz 0, flat 0, resolution 0\r\n  input props:\r\n    INPUT_PROP_DIRECT\r\n";
        let mut panel = Panel::among(listing).unwrap();
        assert_eq!(panel.device, "/dev/input/event2");
        let events = "0003 0039 00000007;0001 014a 00000001;0003 0035 000000f9;0003 0036 000003e7;0000 0000 00000000;0003 0030 00000004;0000 0000 00000000;0003 0039 ffffffff;0000 0000 00000000;junk;0003 0039 00000008;0003 0036 000001f3;0000 0000 00000000";
        let touches: Vec<_> = events.split(';').filter_map(|line| panel.parse_line(line)).collect();
        assert_eq!(touches, [Point::new(0.2495, 0.49975), Point::new(0.2495, 0.24975)]);
    }

    #[test]
    fn a_screen_whose_axis_has_no_length_is_none() {
        for least in ["1e390", "1000"] {
            let listing = format!(
                "add device 2: /dev/a\n 0035 : value 0, min {least}, max 999\n 0036 : value 0, min 0, max 9\n INPUT_PROP_DIRECT"
            );
            assert_eq!(Panel::among(&listing), None);
        }
    }

    #[test]
    fn fuzz_a_touch_is_somewhere() {
        let text = "add device 2: /dev/input/event2\n 0035  : value 0, min 0, max 999, fuzz 0\n 0036  : value 0, min 0, max 1999, fuzz 0\n INPUT_PROP_DIRECT\n0003 0039 00000007\n0003 0035 000000f9\n0000 0000 00000000";
        mangle::texts(5000, &[text], |text| {
            let Some(mut panel) = Panel::among(text) else { return };
            assert!(
                text.lines()
                    .filter_map(|line| panel.parse_line(line))
                    .all(|touch| (touch.x + touch.y).is_finite())
            );
        });
    }
}
