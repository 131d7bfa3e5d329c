//! What is on the screen, as `dumpsys window` and `uiautomator` tell it.

use screen::Rect;

use super::shell::Outcome;
use super::{Android, apps};

/// The one folder that the shell may write to on every phone.
const TEMPORARY: &str = "/data/local/tmp/";

pub(super) fn all(android: &Android) -> String {
    let anr = match android.had_anr {
        true => {
            format!("  ANR time: 1 Jan 2024\n\nLast ANR continued\n{}", contents("com.frozen/.Main", true))
        }
        false => "  <no ANR has occurred since boot>\n".into(),
    };
    format!(
        "WINDOW MANAGER LAST ANR (dumpsys window lastanr)\n{anr}\nWINDOW MANAGER POLICY STATE (dumpsys window policy)\n      \
         KeyguardStateMonitor\n        mIsShowing={0}\n        mInputRestricted={0}\n\n{1}",
        android.locked,
        contents(&apps::focused_activity(android), android.locked && !android.samsung)
    )
}

fn contents(activity: &str, locked: bool) -> String {
    format!(
        "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n  mCurrentFocus=Window{{7c1 u0 {}}}\n  \
         mFocusedApp=ActivityRecord{{2e9 u0 {activity} t31}}\n    mShowingDream=false mDreamingLockscreen={locked}\n",
        if locked { "NotificationShade" } else { activity },
    )
}

/// A hidden keyboard keeps its window, and a strip that takes touches.
pub(super) fn input_method(android: &Android) -> String {
    let (keyboard, display): (_, Rect) = (android.content.keyboard(), android.size().rect());
    let strip = Rect::new(0.0, 0.95 * display.y1, display.x1, display.y1);
    let [x0, y0, x1, y1] = keyboard.unwrap_or(strip).corners().map(f32::round);
    format!(
        "WINDOW MANAGER WINDOWS (dumpsys window windows)\n  Window #0 Window{{a40 u0 InputMethod}}:\n    \
         mTouchableInsets=3 mGivenInsetsPending=false\n    touchable region=SkRegion(({x0},{y0},{x1},{y1}))\n    \
         mHasSurface={0} isReadyForDisplay()={0}\n    Frames: frame=[0,48][{1},{2}]\n    isVisible={0}\n",
        keyboard.is_some(),
        display.x1,
        display.y1
    )
}

/// The dump, and the commands for its file.
pub(super) fn uiautomator(words: &[&str], android: &mut Android) -> Option<Outcome> {
    let file = *words.last().filter(|file| file.starts_with(TEMPORARY))?;
    Some(match words {
        ["uiautomator", "dump", _] if android.never_idle => {
            Outcome { errors: "ERROR: could not get idle state.\n".into(), ..Outcome::default() }
        }
        ["uiautomator", "dump", _] => {
            android.files.insert(file.into(), android.content.dump(android.quarter_turns));
            Outcome::printing(format!("UI hierchary dumped to: {file}\n"))
        }
        ["cat", _] => match android.files.get(file) {
            Some(text) => Outcome::printing(text.as_str()),
            None => Outcome {
                errors: format!("cat: {file}: No such file or directory\n"),
                status: 1,
                out: vec![],
            },
        },
        ["rm", "-f", _] => {
            android.files.remove(file);
            Outcome::default()
        }
        _ => return None,
    })
}
