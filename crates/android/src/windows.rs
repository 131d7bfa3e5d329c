//! What the window manager says of the app in front and of the keyboard.

use device::Geometry;
use screen::Rect;

use crate::Error;
use crate::shell::{Shell, grep};

/// For two hours after any app has frozen, `dumpsys window` opens with a copy of that moment. The present
/// starts here.
const LIVE_PART: &str = "WINDOW MANAGER POLICY STATE";
const HOME: &str =
    "cmd package resolve-activity --components -a android.intent.action.MAIN -c android.intent.category.HOME";
/// The last word of the packages that draw the system's own screens.
const SYSTEM: [&str; 4] = ["systemui", "permissioncontroller", "packageinstaller", "intentresolver"];
/// The windows of the notifications and the lock screen, behind which an app keeps its focus.
const SHADES: [&str; 2] = [" NotificationShade}", " StatusBar}"];

/// The command for the window manager's lines that hold any of `words`. Read its output through [`live`].
pub(crate) fn lines_with(words: &[&str]) -> String {
    format!("dumpsys window | {}", grep(&[&[LIVE_PART], words].concat()))
}

pub(crate) fn live(text: &str) -> &str {
    text.rsplit_once(LIVE_PART).map_or(text, |(_, live)| live)
}

/// The focused window, followed by the launcher's activity.
pub(crate) struct Focus(String);

impl Focus {
    pub(crate) fn read(shell: &Shell) -> Result<Self, Error> {
        let focus = lines_with(&["mCurrentFocus=", "mFocusedApp="]);
        Ok(Self(live(&shell.text(&format!("{focus}; {HOME}"))?).into()))
    }

    pub(crate) fn package(&self) -> Option<&str> {
        let package = |line| Some(str::split(line, ' ').find_map(|word| word.split_once('/'))?.0);
        self.0.lines().filter(|line| line.contains("mFocusedApp=")).find_map(package)
    }

    /// The app in focus, unless it is the launcher or a system screen.
    pub(crate) fn app(&self) -> Option<&str> {
        let (Self(text), app) = (self, self.package()?);
        let is_system =
            app == "android" || SYSTEM.iter().any(|name| app.ends_with(&format!(".android.{name}")));
        let is_home = text.lines().last().is_some_and(|line| line.starts_with(&format!("{app}/")));
        (!is_system && !is_home && !SHADES.iter().any(|shade| text.contains(shade))).then_some(app)
    }
}

pub(crate) fn keyboard(shell: &Shell, geometry: Geometry) -> Result<Option<Rect>, Error> {
    let text = shell.text("dumpsys window InputMethod")?;
    let area = keyboard_area(&text, geometry.display.rect());
    Ok(area.map(|area| geometry.picture_from_display().rect(&area)))
}

/// The keyboard's window covers most of the display. The part that takes touches is the keyboard.
fn keyboard_area(text: &str, display: Rect) -> Option<Rect> {
    let window = text
        .split("Window #")
        .find(|window| window.lines().next().is_some_and(|title| title.contains(" InputMethod}")))?;
    if !window.contains("isVisible=true") && !window.contains("isReadyForDisplay()=true") {
        return None;
    }
    let region =
        window.lines().find_map(|line| line.split_once("touchable region=SkRegion(")).unwrap_or_default().1;
    let numbers: Vec<f32> = region.split(['(', ',', ')']).filter_map(|word| word.parse().ok()).collect();
    let parts = numbers.as_chunks().0.iter().map(|&[x0, y0, x1, y1]| Rect::new(x0, y0, x1, y1));
    let reported = parts.reduce(|a, b| a.union(&b)).map(|area| area.intersection(&display));
    let lower_half = Rect::new(0.0, display.centre().y, display.x1, display.y1);
    Some(reported.filter(|area| area.area() > 0.0).unwrap_or(lower_half))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_launcher_and_the_systems_screens_are_no_app() {
        let record = |activity: &str| format!("  mFocusedApp=ActivityRecord{{5d u0 {activity} t12}}");
        for (lines, app) in [
            (record("com.shop/.Main"), Some("com.shop")),
            (
                format!("  mFocusedApp=null\n{}", record("com.android.settings/.Settings")),
                Some("com.android.settings"),
            ),
            (
                "  mFocusedApp=AppWindowToken{1 token=Token{2 ActivityRecord{3 u0 a.b/c.D t4}}}".into(),
                Some("a.b"),
            ),
            (record("com.home/.Recents"), None),
            (record("com.google.android.permissioncontroller/.Grant"), None),
            (format!("  mCurrentFocus=Window{{9 u0 NotificationShade}}\n{}", record("com.shop/.Main")), None),
            ("  mFocusedApp=null".into(), None),
        ] {
            assert_eq!(Focus(format!("{lines}\r\ncom.home/.Launcher\r\n")).app(), app, "{lines}");
        }
    }

    #[test]
    fn a_keyboard_is_where_it_takes_touches_or_else_the_lower_half() {
        let area = |title: &str, lines: &str| {
            let text = format!("WINDOW MANAGER WINDOWS\n  Window #0 Window{{3a u0 {title}}}:\n{lines}\n");
            keyboard_area(&text, Rect::new(0.0, 0.0, 100.0, 200.0)).map(|area| area.corners())
        };
        let region = "touchable region=SkRegion((10,120,90,130)(0,130,100,200))";
        assert_eq!(
            area("InputMethod", &format!("{region}\nisVisible=true")),
            Some([0.0, 120.0, 100.0, 200.0])
        );
        assert_eq!(area("InputMethod", &format!("{region}\nisVisible=false")), None);
        assert_eq!(
            area("InputMethod", "touchable region=SkRegion()\nisVisible=true"),
            Some([0.0, 100.0, 100.0, 200.0])
        );
        assert_eq!(area("a.b/.InputMethodSettings", "isVisible=true"), None);
    }

    #[test]
    fn fuzz_a_keyboard_is_on_the_display() {
        let text = "mFocusedApp=ActivityRecord{5d u0 a.b/.C t12}\nWindow #0 Window{3a u0 InputMethod}:\ntouchable region=SkRegion((10,120,90,130)(0,130,100,200))\nisVisible=true";
        let display = Rect::new(0.0, 0.0, 100.0, 200.0);
        mangle::texts(5000, &[text], |text| {
            assert!(Focus(text.into()).app().is_none_or(|app| !app.contains(['/', ' '])));
            assert!(keyboard_area(text, display).is_none_or(|area| area.intersection(&display) == area));
        });
    }
}
