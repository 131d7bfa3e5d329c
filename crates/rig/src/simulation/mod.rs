//! Simulated hardware: the demo phone on a table, under a camera and an arm that are mounted at random.

mod arm;
mod ready;

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use android::TouchEvents;
use camera::{Camera, Shot, SimulatedCamera};
use demo::Quirks;
use device::Phone;
use mockup::Theme;
use parking_lot::Mutex;
use robot::{Arm, Position};
use screen::{Frame, Point, Shares, Size};

use self::arm::{DemoArm, Mounting};

const FRAME_TIME: Duration = Duration::from_millis(50);
const UNREAD_TOUCHES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DemoOptions {
    pub size: Size,
    pub theme: Theme,
    pub quirks: Quirks,
    /// The seed of how the camera and the arm are mounted.
    pub mounting: u64,
    /// How many times faster than a real one the arm moves.
    pub pace: f32,
}

impl Default for DemoOptions {
    fn default() -> Self {
        Self {
            size: Size::new(810, 1710),
            theme: Theme::Light,
            quirks: Quirks::default(),
            mounting: 0,
            pace: 1.0,
        }
    }
}

pub(super) struct Simulation {
    pub phone: Phone,
    options: DemoOptions,
    camera: SimulatedCamera,
    mounting: Mounting,
    state: Mutex<State>,
    /// The last screen that was photographed, and the table with it.
    scene: Mutex<Option<(Arc<Frame>, Arc<Frame>)>>,
}

struct State {
    tip: Position,
    pace: f32,
    listener: Option<SyncSender<Point<Shares>>>,
}

impl Simulation {
    pub(super) fn new(options: DemoOptions) -> Self {
        let mounting = Mounting::new(options.size, options.mounting);
        Self {
            phone: demo::phone(options.size, options.theme, options.quirks),
            camera: SimulatedCamera::new(options.size, options.mounting),
            state: Mutex::new(State { tip: mounting.home(), pace: options.pace, listener: None }),
            scene: Mutex::default(),
            mounting,
            options,
        }
    }

    /// Like a real one, it hands each photo over a frame late.
    pub(super) fn camera(self: &Arc<Self>) -> Camera {
        let simulation = self.clone();
        Camera::start(move || {
            let (simulation, mut number) = (simulation.clone(), 0);
            Ok(Box::new(move || {
                number += 1;
                let shot = simulation.shot(number);
                std::thread::sleep(FRAME_TIME);
                Ok(shot)
            }))
        })
    }

    pub(super) fn arm(self: &Arc<Self>) -> Arm {
        Arm::new(Box::new(DemoArm::new(self.clone())))
    }

    pub(super) fn touch_events(&self) -> TouchEvents {
        let (listener, touches) = sync_channel(UNREAD_TOUCHES);
        self.state.lock().listener = Some(listener);
        TouchEvents { next: Box::new(move || touches.try_recv().ok()), quarter_turns: 0 }
    }

    fn shot(self: &Arc<Self>, number: u64) -> Option<Shot> {
        let (simulation, screen) = (self.clone(), self.phone.frames.still().ok()?.frame);
        let (stylus, height_mm) = self.mounting.over(self.state.lock().tip);
        Some(Box::new(move || {
            let mut last = simulation.scene.lock();
            last.take_if(|(shown, _)| !Arc::ptr_eq(shown, &screen));
            let (_, scene) =
                last.get_or_insert_with(|| (screen.clone(), Arc::new(simulation.camera.scene(&screen))));
            Ok(simulation.camera.photo(scene, Some((stylus, height_mm <= 0.0)), number))
        }))
    }
}
