//! What a phone says of its display, its sleep and its lock.

use device::Geometry;
use screen::Size;

use crate::shell::{Shell, grep};
use crate::{Error, windows};

const DISPLAY: &str = "wm size; dumpsys display | grep Viewport";
/// Some Samsungs print the second.
const WAKEFULNESS: [&str; 2] = ["mWakefulness=", "getWakefulnessLocked()="];
/// Any of these shows a lock screen. Which one a phone prints depends on its version.
const LOCKS: [&[&str]; 4] = [
    &["mDreamingLockscreen=true"],
    &["mShowingLockscreen=true"],
    &["isKeyguardShowing=true"],
    &["mIsShowing=true", "mInputRestricted=true"],
];

/// The display that takes touches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Display {
    /// In the current rotation.
    pub size: Size,
    pub quarter_turns: u8,
    /// Which panel is in use, on a phone that has several.
    pub panel: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Status {
    pub display: Display,
    pub awake: bool,
    pub locked: bool,
}

impl Display {
    pub(crate) fn read(shell: &Shell) -> Result<Self, Error> {
        Self::parse(&shell.text(&format!("{DISPLAY}; true"))?)
    }

    pub(crate) fn geometry(self, frame: Size) -> Geometry {
        Geometry { frame, display: self.size, quarter_turns: self.quarter_turns }
    }

    fn parse(text: &str) -> Result<Self, Error> {
        let size = |name: &str| {
            let (width, height) = value(text, name)?.split_once('x')?;
            Some(Size::new(width.parse().ok()?, height.parse().ok()?))
                .filter(|size| size.width > 0 && size.height > 0)
        };
        let natural = size("Override size: ").or_else(|| size("Physical size: "));
        let natural = natural.ok_or_else(|| Error::Failed {
            program: "wm".into(),
            server_message: "it gave no size".into(),
        })?;
        let viewports: Vec<_> = text
            .split("DisplayViewport{")
            .skip(1)
            .filter(|port| value(port, "valid=") == Some("true"))
            .collect();
        let main = viewports.iter().find(|port| value(port, "displayId=") == Some("0"));
        let number = |name: &str| value(main?, name)?.parse::<u64>().ok();
        let quarter_turns = number("orientation=").map_or(0, |turns| (turns % 4) as u8);
        let panels = viewports.iter().filter(|port| port.contains("'local:")).count();
        Ok(Self {
            size: if quarter_turns % 2 == 1 { natural.turned() } else { natural },
            quarter_turns,
            panel: number("'local:").filter(|_| panels > 1),
        })
    }
}

impl Status {
    pub(crate) fn read(shell: &Shell) -> Result<Self, Error> {
        let (power, lock) = (grep(&WAKEFULNESS), windows::lines_with(&LOCKS.concat()));
        Self::parse(&shell.text(&format!("{DISPLAY}; dumpsys power | {power}; {lock}; true"))?)
    }

    fn parse(text: &str) -> Result<Self, Error> {
        Ok(Self {
            display: Display::parse(text)?,
            awake: WAKEFULNESS.iter().find_map(|name| value(text, name)).is_none_or(|state| state == "Awake"),
            locked: LOCKS.iter().any(|lock| lock.iter().all(|flag| windows::live(text).contains(flag))),
        })
    }
}

/// The word after the first `name`.
fn value<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split_once(name)?.1.split(|letter: char| !letter.is_ascii_alphanumeric()).next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_phone_with_an_override_on_its_side() {
        let text = "Physical size: 1440x2560\r\nOverride size: 1080x1920\r\n  mDefaultViewport=DisplayViewport{valid=true, displayId=0, orientation=3, deviceWidth=2560}\r\n  mExternalTouchViewport=DisplayViewport{valid=false, displayId=0, orientation=0}\r\n  mWakefulness=Dozing\r\n mShowingLockscreen=true mDreamingLockscreen=false";
        let display = Display { size: Size::new(1920, 1080), quarter_turns: 3, panel: None };
        assert_eq!(Status::parse(text).unwrap(), Status { display, awake: false, locked: true });
    }

    #[test]
    fn a_foldable_names_the_panel_of_display_zero() {
        let text = "Physical size: 1080x2092\n  mViewports=[DisplayViewport{type=INTERNAL, valid=true, isActive=false, displayId=1, uniqueId='local:11', orientation=1}, DisplayViewport{type=INTERNAL, valid=true, isActive=true, displayId=0, uniqueId='local:4619827677550801153', orientation=0}]";
        let display =
            Display { size: Size::new(1080, 2092), quarter_turns: 0, panel: Some(4619827677550801153) };
        assert_eq!(Status::parse(text).unwrap(), Status { display, awake: true, locked: false });
    }

    #[test]
    fn a_phone_that_is_still_starting_has_no_display() {
        assert!(Status::parse("cmd: Can't find service: window").is_err());
        assert!(Status::parse("Physical size: 0x0").is_err());
    }

    #[test]
    fn fuzz_a_display_has_an_area_and_a_turn() {
        let text = "Physical size: 1080x2092\nOverride size: 540x1046\nDisplayViewport{valid=true, displayId=0, uniqueId='local:11', orientation=1} mWakefulness=Awake";
        mangle::texts(5000, &[text], |text| {
            let Ok(Status { display, .. }) = Status::parse(text) else { return };
            assert!(display.size.width > 0 && display.size.height > 0 && display.quarter_turns < 4);
        });
    }
}
