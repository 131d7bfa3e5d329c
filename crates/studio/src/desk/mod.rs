//! The desk: a workspace's sessions beside the mirror, to record, edit and run.

mod arm;
mod messages;
mod run;
mod sheet;
mod state;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use screen::Size;
use tokio::sync::watch;

pub use self::arm::{PlanRequest, PlannedTouch, Preview};
use self::messages::data_url;
pub use self::messages::{
    Board, Check, FailedStep, Mark, Mode, OpenSession, Reply, Request, RunEnd, StepCard,
};
use self::sheet::Sheet;
use self::state::State;
use crate::mirror::Input;
use crate::workshop::Workshop;
use crate::workspace::Workspace;
use crate::{Command, Error, Mirror, Source, blocking};

/// How often the files are looked at for what other programs have saved.
const REFRESH: Duration = Duration::from_millis(1500);
const THUMBNAIL: Size = Size::new(192, 96);

pub struct Desk {
    mirror: Arc<Mirror>,
    shared: Arc<Shared>,
}

struct Shared {
    state: Mutex<State>,
    board: watch::Sender<Board>,
    stop: AtomicBool,
    workshop: Workshop,
}

impl Desk {
    /// Without a `workspace`, it is `Tapsight` among the user's documents.
    pub fn new(mirror: Mirror, workspace: Option<PathBuf>) -> Self {
        let state =
            State::new(mirror.detector(), workspace.map(|folder| Workspace { folder }).unwrap_or_default());
        let (board, stop) = (watch::Sender::new(state.board(1)), AtomicBool::new(false));
        let mirror = Arc::new(mirror);
        let workshop = Workshop::new(mirror.clone());
        Self { mirror, shared: Arc::new(Shared { state: Mutex::new(state), board, stop, workshop }) }
    }

    pub fn mirror(&self) -> &Mirror {
        &self.mirror
    }

    /// Waits for a board newer than the version `seen`.
    pub async fn next_board(&self, seen: u32) -> Result<Board, Error> {
        let mut boards = self.shared.board.subscribe();
        loop {
            if let Ok(Ok(board)) =
                tokio::time::timeout(REFRESH, boards.wait_for(|board| board.version > seen)).await
            {
                return Ok(board.clone());
            }
            self.change(|state| {
                state.refresh();
                Ok(())
            })
            .await?;
        }
    }

    /// Shows another phone, which ends a recording.
    pub async fn show(&self, source: Source) -> Result<(), Error> {
        self.change(State::drop_recorder).await?;
        if let Source::Rig { name } = source {
            return self.show_rig(name).await;
        }
        self.shared.workshop.close()?;
        self.mirror.open(source).await
    }

    /// Gives input to the phone, and makes a step of it while recording.
    pub async fn command(&self, command: Command) -> Result<(), Error> {
        let clicked = Instant::now();
        self.shared.workshop.refuse_while_busy()?;
        let mode = self.shared.board.borrow().open.as_ref().map(|open| open.mode);
        match mode.unwrap_or_default() {
            Mode::Running => return Err(Error::Running),
            Mode::Idle => return self.mirror.command(command).await,
            Mode::Recording => {}
        }
        // That may take seconds, so it comes before the check that the target is still there.
        if matches!(command, Command::Touch { .. }) {
            self.request(Request::FinishTyping).await?;
        }
        let (phone, input) = self.mirror.input(command).await?;
        self.change(move |state| {
            state.idle()?.record(&phone, |recorder, editor| match input {
                Input::Touch(aimed) => recorder.touch(editor, aimed.gesture, &aimed.picture, clicked),
                Input::Press(key) => recorder.press(editor, key),
                Input::Type(text) => recorder.type_text(&text),
            })
        })
        .await
    }

    pub async fn request(&self, request: Request) -> Result<(), Error> {
        let aimed = match request {
            // This one touches the phone, so the picture must be live.
            Request::Check { check: Check::Clear, .. } if self.mirror.is_frozen() => {
                return Err(Error::NoInput);
            }
            Request::Check { version, touch, .. } | Request::PickAgain { version, touch, .. } => {
                Some(self.mirror.aim(version, touch).await?)
            }
            _ => None,
        };
        let device = self.mirror.device();
        self.change(move |state| state.serve(request, device, aimed)).await
    }

    /// Runs the open session on the phone that is shown, from a step up to another or to the end.
    pub async fn run(&self, from: usize, to: Option<usize>) -> Result<RunEnd, Error> {
        let (device, shared) = (self.mirror.device().ok_or(Error::NothingShown)?, self.shared.clone());
        self.mirror.freeze(false);
        blocking(move || shared.run(&device, from..to.unwrap_or(usize::MAX))).await
    }

    /// Ends a run, and brakes the arm at once.
    pub fn stop(&self) {
        self.shared.stop.store(true, Ordering::Relaxed);
        self.shared.workshop.stop();
    }

    /// The picture of one of the open session's looks, as a data URL.
    pub async fn thumbnail(&self, look: String) -> Result<Option<String>, Error> {
        let shared = self.shared.clone();
        blocking(move || {
            let state = shared.state.lock().unwrap_or_else(PoisonError::into_inner);
            let picture = state.sheet.as_ref().and_then(|sheet| sheet.editor.session().picture(&look));
            Ok::<_, Error>(picture.map(|picture| data_url("jpeg", &picture.to_jpeg(THUMBNAIL, 90))))
        })
        .await
    }

    pub async fn get_text_model(&self) -> Result<(), Error> {
        let shared = self.shared.clone();
        blocking(move || {
            let tell = |percent| shared.change(|state| state.text_download = percent);
            tell(Some(0));
            let got = crate::get_text_model(|done, all| tell(Some((100 * done / all) as u8)));
            tell(None);
            got.and_then(|_| shared.change(State::reload_locator))
        })
        .await
    }

    async fn change(
        &self,
        change: impl FnOnce(&mut State) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let shared = self.shared.clone();
        blocking(move || shared.change(change)).await
    }
}

impl Shared {
    /// Tells the window of whatever changed, even where the rest failed.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let result = change(&mut state);
        self.board.send_if_modified(|board| {
            let now = state.board(board.version);
            let is_new = now != *board;
            *board = Board { version: board.version + u32::from(is_new), ..now };
            is_new
        });
        result
    }
}
