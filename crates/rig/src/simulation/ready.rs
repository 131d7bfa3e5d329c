//! The built-in demo rig. What a user would do by hand is done here: jogging to the marks, turning the picture
//! upright, and teaching keys and gestures. The corners and the calibration are found as for any rig.

use android::Adb;
use camera::{Framing, find_display};
use device::{Key, Setup};
use mockup::{DEMO_APP, Demo, Theme};
use robot::{Connection, Limits, Servo, Stroke, Stylus};
use screen::{Class, Homography, Point, Scaling, Shares};

use super::{DemoOptions, Simulation};
use crate::{
    ArmSetup, CameraSetup, DEMO_HARDWARE, Error, Hardware, KeyRow, Keyboard, Lens, Page, PageName, Purpose,
    Rig,
};

const BELOW_THE_SURFACE_MM: f32 = 3.0;
const TRAVEL_MM_PER_S: f32 = 250.0;

impl Hardware {
    /// Set up, started, and showing the demo app's first page.
    pub fn demo(adb: Adb, options: DemoOptions) -> Result<Self, Error> {
        let mut hardware = Self::new(adb, options);
        let simulation = hardware.simulation().clone();
        let (firmware, port) = (DEMO_HARDWARE.into(), String::new());
        let surface = simulation.mounting.above(Point::new(0.5, 0.5), 0.0);
        let marks = Shares::CORNERS
            .map(|corner| simulation.mounting.above(corner.towards(Point::new(0.5, 0.5), -0.06), 5.0));
        let mut arm = ArmSetup {
            limits: Some(Limits::around(
                &marks,
                simulation.mounting.home(),
                surface.z - BELOW_THE_SURFACE_MM,
            )),
            surface: Some(surface),
            stylus: Stylus { slow: false, travel_mm_per_s: TRAVEL_MM_PER_S, ..Stylus::default() },
            ..ArmSetup::new(Connection { firmware, port, baud: None, homes: true, servo: Servo::default() })
        };
        hardware.fit(Rig { arm: Some(arm.clone()), ..Rig::default() });
        simulation.state.lock().pace = f32::INFINITY;
        hardware.start()?;
        arm.calibration = Some(hardware.calibrate(DEMO_HARDWARE, drop)?);
        simulation.state.lock().pace = options.pace;
        // Calibrating has tapped all over the app.
        let restart = [Setup::ClearData { app: DEMO_APP.into() }, Setup::launch(DEMO_APP)];
        restart
            .iter()
            .try_for_each(|setup| simulation.phone.apps.iter().try_for_each(|apps| apps.set_up(setup)))?;

        let camera =
            Some(CameraSetup { framing: Some(framing(&simulation)?), ..CameraSetup::new(Lens::Demo) });
        let gestures = gestures().map(|(purpose, strokes)| (purpose.name(), strokes)).into();
        hardware.fit(Rig { camera, cable: None, arm: Some(arm), keyboard: keyboard(options), gestures });
        Ok(hardware)
    }

    /// How far from `at` the demo arm lands, in millimetres, when it taps where the camera's picture shows `at`.
    pub fn demo_tap_error(&self, at: Point<Shares>) -> Result<f32, Error> {
        let (mut events, mounting) = (self.simulation().touch_events(), &self.simulation().mounting);
        let framing =
            self.rig().camera.as_ref().and_then(|camera| camera.framing.as_ref()).ok_or(Error::NotFramed)?;
        let in_photo = Homography::onto(self.simulation().camera.corners()).point(at);
        let seen = Homography::onto(framing.corners()).inverse().point(in_photo);
        self.arm()?.perform(&self.rig().moves(&[Stroke::Tap(seen)], false)?)?;
        Ok((events.next)()
            .map_or(f32::INFINITY, |landed| mounting.above(landed, 0.0).distance(mounting.above(at, 0.0))))
    }
}

/// On a light page, as the set-up asks for.
fn framing(simulation: &Simulation) -> Result<Framing, Error> {
    let scene = simulation.camera.scene(&Demo::new(simulation.options.size, Theme::Light).frame());
    let photo = simulation.camera.photo(&scene, None, 0);
    let mut corners = find_display(&photo).ok_or(Error::NotFramed)?.map(Point::from);
    let off = |at: &usize| corners[*at].distance(simulation.camera.corners()[0]) as u32;
    let top_left = (0..4).min_by_key(off).unwrap_or_default();
    corners.rotate_left(top_left);
    Ok(Framing::new(&photo, corners)?)
}

fn gestures() -> [(Purpose<'static>, Vec<Stroke>); 4] {
    let swipe =
        |from: [f32; 2], to: [f32; 2]| Stroke::Swipe { from: from.into(), to: to.into(), milliseconds: 200 };
    let (recents, close) = (swipe([0.5, 0.99], [0.5, 0.4]), swipe([0.5, 0.55], [0.5, 0.3]));
    [
        (Purpose::Press(Key::Back), vec![swipe([0.02, 0.4], [0.4, 0.4])]),
        (Purpose::Press(Key::Home), vec![swipe([0.5, 0.99], [0.5, 0.75])]),
        (Purpose::Press(Key::Recents), vec![recents]),
        (Purpose::Open(DEMO_APP), vec![recents, close, Stroke::Tap(Point::new(0.5, 0.5))]),
    ]
}

fn keyboard(DemoOptions { size, theme, .. }: DemoOptions) -> Keyboard {
    let mut demo = Demo::new(size, theme);
    demo.open_link("fernway://shop");
    let mut page = |name: PageName, after_tapping: &str| {
        let button = demo.widgets().into_iter().find(|widget| widget.name == after_tapping);
        button.iter().for_each(|button| demo.tap(button.label.bounds.centre()));
        let area = demo.keyboard().unwrap_or(size.rect());
        let keys = demo
            .widgets()
            .into_iter()
            .filter(|key| key.label.class == Class::BUTTON && area.contains(key.label.bounds.centre()));
        let rows = keys.map(|key| {
            let at = Scaling::new(Shares::WHOLE, size.rect()).point(key.label.bounds.centre());
            let keys = match &*key.name {
                "?123" => "symbols".into(),
                "ABC" => "letters".into(),
                word if word.len() > 1 => word.to_lowercase(),
                letter => letter.into(),
            };
            KeyRow { keys, first: at, last: at }
        });
        (name, Page::new(&demo.frame(), rows.collect()))
    };
    let pages = [(PageName::Small, "Search"), (PageName::Capitals, "Shift"), (PageName::Symbols, "?123")];
    Keyboard { pages: pages.map(|(name, key)| page(name, key)).into() }
}
