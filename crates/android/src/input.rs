//! Touches, by Android's `input`.

use std::time::Duration;

use device::{Geometry, Gesture, TouchInput};
use screen::{Point, Scaling, Screen};

use crate::Error;
use crate::link::AdbPhone;
use crate::shell::Shell;

/// Android takes two taps as one double tap if they are 40 to 300 ms apart.
const BETWEEN_TAPS: &str = "sleep 0.15";
/// What Android waits for a long press, unless its owner has chosen a longer time.
const DEFAULT_HOLD: Duration = Duration::from_millis(400);
/// `input` counts the hold as part of a drag's duration, so the drag must be much longer than the hold.
const HOLDS_PER_DRAG: u32 = 5;

impl TouchInput for AdbPhone {
    fn touch(&self, gesture: Gesture, geometry: Geometry) -> Result<(), device::Error> {
        self.send(|shell, display| match display.geometry(geometry.frame) == geometry {
            true => touch(shell, gesture, geometry),
            false => Err(device::Error::GeometryChanged.into()),
        })
    }
}

fn touch(shell: &Shell, gesture: Gesture, geometry: Geometry) -> Result<(), Error> {
    let tap = |point| on_display(point, geometry).map(|at| format!("input tap {at}"));
    let stroke = |kind: &str, from, to, duration: Duration| {
        let (from, to) = (on_display(from, geometry)?, on_display(to, geometry)?);
        Ok::<_, Error>((format!("input {kind} {from} {to} {}", duration.as_millis()), duration))
    };
    let (command, work) = match gesture {
        Gesture::Tap(point) => (tap(point)?, Duration::ZERO),
        // `input` can take longer to start than a double tap may last, so the two start side by side.
        Gesture::DoubleTap(point) => {
            (format!("{0} & {BETWEEN_TAPS}; {0} && wait $!", tap(point)?), Duration::ZERO)
        }
        Gesture::LongPress(point) => stroke("swipe", point, point, 2 * hold(shell)?)?,
        Gesture::Swipe { from, to, duration } => stroke("swipe", from, to, duration)?,
        Gesture::Drag { from, to } => stroke("draganddrop", from, to, HOLDS_PER_DRAG * hold(shell)?)?,
    };
    shell.run(&command, work).map(drop)
}

/// How long this phone waits before a press is a long one.
fn hold(shell: &Shell) -> Result<Duration, Error> {
    let setting = shell.attempt("settings get secure long_press_timeout", Duration::ZERO)?.words();
    let own = setting.trim().parse::<u16>().map(|millis| Duration::from_millis(millis.into()));
    Ok(own.unwrap_or_default().max(DEFAULT_HOLD))
}

fn on_display(point: Point, geometry: Geometry) -> Result<String, Error> {
    let (content, display) = (geometry.content(), geometry.display);
    if !content.grown(1.0).contains(point) {
        return Err(device::Error::OutsideScreen.into());
    }
    let Point { x, y, .. } = Scaling::<Screen, _>::new(display.rect(), content).point(point);
    Ok(format!("{} {}", (x as u32).min(display.width - 1), (y as u32).min(display.height - 1)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use screen::Size;

    #[test]
    fn points_of_a_smaller_video_with_bars_land_on_the_display() {
        let geometry =
            Geometry { frame: Size::new(720, 1280), display: Size::new(1080, 2400), quarter_turns: 0 };
        let at = |x, y| on_display(Point::new(x, y), geometry);
        assert_eq!(at(360.0, 640.0).unwrap(), "540 1200");
        assert_eq!(at(72.0, 0.0).unwrap(), "0 0");
        assert_eq!(at(648.0, 1280.0).unwrap(), "1079 2399");
        assert_eq!(at(30.0, 640.0), Err(device::Error::OutsideScreen.into()));
        assert_eq!(at(f32::NAN, 640.0), Err(device::Error::OutsideScreen.into()));
    }
}
