//! Uses the studio as its window does, without the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use android::Adb;
use screen::{Point, Rect};
use studio::{
    App, Command, Error, Press, Request, Review, RigRequest, RigView, RunEnd, Scene, Seen, SessionView,
    Source, Touch, UiState,
};
use tokio::runtime::Runtime;

pub struct Tester {
    pub app: Arc<App>,
    runtime: Runtime,
    pub folder: PathBuf,
}

impl Tester {
    /// With an empty session open.
    pub fn new(adb: Adb, source: Source, workspace: &Path) -> Self {
        let tester = Self::at(adb, workspace);
        tester.show(source);
        tester.ask(Request::Create { name: None, app: None }).unwrap();
        tester
    }

    /// With nothing shown or open.
    pub fn at(adb: Adb, workspace: &Path) -> Self {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_time().build().unwrap();
        Self {
            app: runtime.block_on(async { App::new(adb, Some(workspace.into()), None) }).unwrap(),
            runtime,
            folder: workspace.join("sessions/Test 1"),
        }
    }

    pub fn review<T>(&self, work: impl FnOnce(&Review) -> T) -> T {
        work(&self.app.review)
    }

    pub fn ui_state(&self) -> UiState {
        self.runtime.block_on(self.app.next_ui_state(0)).unwrap()
    }

    pub fn show(&self, source: Source) {
        self.open(source);
        self.scene();
    }

    /// Without waiting for a picture.
    pub fn open(&self, source: Source) {
        self.app.show(source).unwrap();
    }

    pub fn set_rig_up(&self, request: RigRequest) -> Result<(), Error> {
        self.app.set_rig_up(request)
    }

    pub fn rig(&self) -> RigView {
        self.app.rig().unwrap()
    }

    pub fn ask(&self, request: Request) -> Result<(), Error> {
        self.app.request(request)
    }

    pub fn command(&self, command: Command) -> Result<(), Error> {
        self.app.command(command)
    }

    pub fn run(&self, from: usize, to: Option<usize>) -> RunEnd {
        self.app.run(from, to).unwrap()
    }

    pub fn session(&self) -> SessionView {
        self.ui_state().open.unwrap()
    }

    pub fn sentences(&self) -> Vec<String> {
        self.session().steps.into_iter().map(|step| step.sentence).collect()
    }

    /// The scene once it has been left alone for a moment, as a person would wait for it.
    pub fn scene(&self) -> Scene {
        const REST: std::time::Duration = std::time::Duration::from_millis(400);
        let mut latest = None::<Scene>;
        crate::eventually("a settled scene", || {
            let seen = latest.as_ref().map_or((0, 0), |scene| (scene.version, scene.picture));
            let next =
                self.app.mirror.next_scene(Seen { version: seen.0, picture: seen.1, width: 1, height: 1 });
            match self.runtime.block_on(async { tokio::time::timeout(REST, next).await }) {
                Ok(newer) => latest = Some(newer.unwrap().0),
                Err(_) => return latest.clone().filter(|scene| scene.settled),
            }
            None
        })
    }

    /// What a click at `point` would send: the smallest box there, or else the point.
    pub fn aim(&self, point: Point) -> (u32, Touch) {
        let (scene, at, min_score) = (self.scene(), [point.x, point.y], studio::DEFAULT_MIN_SCORE);
        let boxes = scene.elements.iter().enumerate().filter(|(_, element)| element.score >= min_score);
        let boxes = boxes.map(|(index, element)| (index, element.bounds));
        let boxes = boxes.map(|(index, [x0, y0, x1, y1])| (index, Rect::new(x0, y0, x1, y1)));
        let under = boxes.filter(|(_, bounds)| bounds.contains(point));
        let touch = match under.min_by(|a, b| a.1.area().total_cmp(&b.1.area())) {
            Some((index, _)) => Touch::Element { index, pointer: Some(at), min_score, press: Press::Tap },
            None => Touch::Point { at, press: Press::Tap },
        };
        (scene.version, touch)
    }

    pub fn click(&self, point: Point) {
        let (version, touch) = self.aim(point);
        self.command(Command::Touch { version, touch }).unwrap();
    }
}
