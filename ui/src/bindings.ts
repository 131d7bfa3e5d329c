// Made from crates/studio/src/api. To renew it: UPDATE_BINDINGS=1 cargo xtask test

export type Annotation = { class: string, box: [number, number, number, number], standing: LabelStatus, };

export type Answer = "done" | "skip" | "stop";

export type ArmView = { connection: Connection, is_connected: boolean, 
/**
 * Why it will not move now.
 */
halt: string | null, position: [number, number, number] | null, 
/**
 * What has been marked towards new limits, each with its X and Y. The latest is last.
 */
marked: Array<[Landmark, [number, number]]>, 
/**
 * The minimum and maximum of each axis.
 */
limits: [[number, number, number], [number, number, number]] | null, 
/**
 * How many points have been touched by hand.
 */
contacts: number, 
/**
 * The percent done, while it calibrates itself.
 */
progress: number | null, calibration: Fit | null, stylus: Stylus, };

export type Bounds = [number, number, number, number];

export type Change = { labels: number, missed: [number, number], extra: [number, number], wrong_class: [number, number], };

export type ChangedTarget = { id: number, test: string, 
/**
 * Counted from 0.
 */
step: number, sentence: string, 
/**
 * Where it was found, as shares of the screen.
 */
at: [number, number] | null, 
/**
 * Why it was not.
 */
miss: string | null, };

export type Chart = { app: string | null, actions: number, is_compared: boolean, 
/**
 * The size of the whole chart, and of one thumbnail.
 */
size: [number, number], thumbnail: [number, number], 
/**
 * Links and findings refer to a screen by its index here. Removed screens come last.
 */
screens: Array<ChartScreen>, transitions: Array<ChartTransition>, links: Array<ChartLink>, findings: Array<ChartFinding>, 
/**
 * Each test's name and folder.
 */
tests: Array<[string, string]>, 
/**
 * How many of them have not been replayed.
 */
unproven: number, };

export type ChartFinding = { kind: FindingKind, screen: number, sentence: string, reason: string | null, 
/**
 * The test that reproduces it, relative to the map's folder.
 */
flow: string | null, 
/**
 * For what is wrong with a text: its corners, in fractions of the screen's picture.
 */
area: [number, number, number, number] | null, };

export type ChartLink = { from: number, to: number, 
/**
 * SVG path data.
 */
path: string, 
/**
 * Whether it is on a shortest path from the start.
 */
is_main: boolean, difference: Difference | null, };

export type ChartScreen = { name: string, 
/**
 * A data URL.
 */
picture: string, 
/**
 * Of the picture's top left corner.
 */
at: [number, number], is_fenced: boolean, 
/**
 * The controls that the rules forbid.
 */
barred: Array<string>, untried: number, difference: Difference | null, changes: Array<string>, };

export type ChartTransition = { from: number, to: number, control: string, is_tested: boolean, difference: Difference | null, };

export type Check = "visible" | "absent" | "text" | "on" | "off" | "wait_for" | "scroll_to" | "read" | "clear";

export type ClassChange = { class: string, labels: number, missed: [number, number], extra: [number, number], wrong_class: [number, number], };

export type ClassColour = { name: string, colour: string, };

export type Command = { "kind": "touch", version: number, touch: Touch, } | { "kind": "press", key: Key, } | { "kind": "type", text: string, };

export type Connection = { 
/**
 * The `id` of one of [`FIRMWARES`](crate::FIRMWARES).
 */
firmware: string, port: string, 
/**
 * The firmware's usual rate, if none is given.
 */
baud?: number | null, 
/**
 * Whether the arm can find its own place. If not, it is put at the parking place by hand.
 */
homes: boolean, servo: Servo, };

export type DetectorMistake = { kind: MistakeKind, class: string, 
/**
 * The class that the detector gave, if that is the mistake.
 */
found: string | null, box: [number, number, number, number], };

export type DeviceEntry = { 
/**
 * `demo`, `adb:` and a serial, `ios:` and an address, or `rig:` and a name.
 */
id: string, name: string, state: string, remedy: string | null, };

export type DeviceList = { 
/**
 * The demo phone is always there, and last.
 */
devices: Array<DeviceEntry>, 
/**
 * Why there are no others, if adb could not be asked.
 */
problem: string | null, };

export type Diagnosis = { 
/**
 * `adb`, `phone`, `iphone`, `camera`, `port`, `text model`, `workspace` or `log`, or a part of one phone.
 */
subject: string, health: Health, 
/**
 * Unless all is well, it ends with what to do.
 */
message: string, };

export type Difference = "new" | "changed" | "gone";

export type Ending = "done" | "out_of_time" | "out_of_actions" | "stopped";

export type Equipment = { cameras: Array<[string, Array<[number, number]>]>, 
/**
 * Each a path and a description.
 */
ports: Array<[string, string]>, 
/**
 * Each an id and a name.
 */
firmwares: Array<[string, string]>, 
/**
 * The default values of the connection form.
 */
usual_connection: Connection, };

export type Explorations = { 
/**
 * The newest first.
 */
names: Array<string>, rules: Rules, };

export type ExploreOptions = { minutes: number, app: string | null, 
/**
 * A test of the workspace.
 */
first: string | null, clears_data: boolean, 
/**
 * Keyed by field label. They are never saved unless listed in `plain`.
 */
values: { [key in string]: string }, 
/**
 * The labels of the values that are no secrets.
 */
plain: Array<string>, without_text: boolean, };

export type ExploreProgress = { name: string, phase: Phase, 
/**
 * The screen that the phone is on.
 */
here: number | null, chart: Chart | null, };

export type ExploreTask = { "kind": "start" } | { "kind": "resume", name: string, } | { "kind": "go_to", name: string, screen: number, } | { "kind": "save_route", name: string, screen: number, session: string, };

export type FailedStep = { 
/**
 * `None` if it is one of those before or after the test.
 */
step: number | null, sentence: string, message: string, 
/**
 * Each with its caption.
 */
comparisons: Array<[string, string]>, actual: string | null, 
/**
 * Whether its target can be picked again on `actual`.
 */
can_accept: boolean, };

export type Failure = { 
/**
 * What the page and the log go by, since `message` may be reworded.
 */
code: string, message: string, };

export type FindingKind = "crash" | "freeze" | "blank" | "dead" | "raw_text" | "faint_text";

export type Fit = { worst_mm: number, mean_mm: number, sides_mm: [number, number], };

export type Format = "maestro" | "appium" | "maestro_ios" | "appium_ios";

export type FrameChange = { 
/**
 * The picture's name, without its extension.
 */
id: string, width: number, height: number, elements: [Array<SceneElement>, Array<SceneElement>], fixed: Array<DetectorMistake>, worse: Array<DetectorMistake>, remaining: Array<DetectorMistake>, };

export type Health = "ok" | "absent" | "problem";

export type JobProgress = { 
/**
 * From 0 to 1.
 */
done: number, seconds_left: number | null, 
/**
 * The share done and the mean loss up to it, where the work is training.
 */
curve: Array<[number, number]>, };

export type Judgement = "better" | "worse" | "unclear" | "too_few_frames";

export type Key = "back" | "home" | "recents" | "enter" | "backspace" | "tab" | "escape" | "menu" | "up" | "down" | "left" | "right" | "select" | "volume_up" | "volume_down" | "play_pause" | "next_track" | "previous_track" | "power";

export type KeyRow = { 
/**
 * With spaces between them.
 */
keys: string, first: [number, number], last: [number, number], };

export type LabelEdit = { "kind": "accept", targets: Array<Annotation>, } | { "kind": "reject", target: Annotation, } | { "kind": "change", target: Annotation, to: Annotation, };

export type LabelFormat = 'yolo' | 'coco' | 'voc';

export type LabelStatus = "proposed" | "accepted" | "corrected" | "rejected";

export type Labels = { annotations: Array<Annotation>, complete: boolean, 
/**
 * Goes up with each save, so that one window never overwrites another's work unseen.
 */
revision: number, };

export type Landmark = "park" | "surface" | "area";

export type Lens = 'demo' | { usb: { name: string, resolution: { width: number, height: number } | null } } | { mjpeg: { url: string } } | { folder: { path: string } };

export type Mark = "running" | "passed" | "skipped" | "failed";

export type MistakeKind = "missed" | "extra" | "wrong_class";

export type Mode = "idle" | "recording" | "running";

export type ModelEntry = { name: string, 
/**
 * These are missing for a file that was put there by hand. In seconds since 1970.
 */
made: number | null, judgement: Judgement | null, };

export type OpenFrame = { width: number, height: number, labels: Labels, suggestions: Array<Suggestion>, 
/**
 * What the detector saw below the threshold, best first.
 */
faint: Array<SceneElement>, mistakes: Array<DetectorMistake>, };

export type PageName = "small" | "capitals" | "symbols" | "more";

export type PastRun = { result: RunResult, 
/**
 * Seconds since 1970.
 */
ended: number, seconds: number, device: string, 
/**
 * The step that failed, and why.
 */
failure: string | null, 
/**
 * Of the test's text, which tells a flaky test from one that was being fixed.
 */
sha256: string, };

export type Phase = "exploring" | "reproducing" | "testing" | "going";

export type PlanRequest = { "kind": "preview" } | { "kind": "save_plan", path: string, } | { "kind": "save_gcode", path: string, } | { "kind": "dry_run" };

export type PlannedTouch = { sentence: string, from: [number, number], to: [number, number], };

export type Press = "tap" | "double" | "long";

export type Preview = { touches: Array<PlannedTouch>, 
/**
 * Each affected step, and what the plan loses of it.
 */
losses: Array<[string, string]>, };

export type Probe = { 
/**
 * `found`, `ambiguous`, `dimmed`, `absent` or `unsure`. A step with no target has none.
 */
answer: string | null, reason: string, 
/**
 * What matches, or else the nearest misses.
 */
boxes: Array<[number, number, number, number]>, 
/**
 * In YAML: the step itself, or a tap on the target.
 */
step: string, };

export type Queue = { 
/**
 * Those that wait come first, and of them the most useful.
 */
frames: Array<QueueEntry>, 
/**
 * The model's, and then any others that a label has.
 */
classes: Array<ClassColour>, 
/**
 * Why some files do not open.
 */
problems: Array<string>, };

export type QueueEntry = { id: string, reasons: Array<Reason>, 
/**
 * How often it, or a frame nearly like it, was met.
 */
seen: number, stage: Stage, };

export type ReadElement = { class: string, box: [number, number, number, number], 
/**
 * `None` if the detector did not box it.
 */
score: number | null, text: string | null, icon: string | null, 
/**
 * Only what is out of the ordinary, such as `disabled`.
 */
states: Array<string>, 
/**
 * The number of its row, card or cell.
 */
group: number | null, };

export type Reading = { 
/**
 * The picture that was read, as scenes number it.
 */
picture: number, elements: Array<ReadElement>, };

export type Reason = "flagged" | "click" | "replay" | "hierarchy" | "flicker" | "unsure" | "imported";

export type Region = { from: [number, number], to: [number, number], 
/**
 * Without a name, it is on every screen.
 */
screen: string | null, };

export type Report = { judgement: Judgement, trained_frames: number, 
/**
 * Of the frames held out. Where there are none, all figures are of frames that it trained on.
 */
judged_frames: number, fixed: number, worse: number, all: Change, classes: Array<ClassChange>, 
/**
 * On synthetic screens of other apps, which it was not trained on.
 */
elsewhere: Change, sessions: Array<SessionChange>, 
/**
 * Those that changed most.
 */
frames: Array<FrameChange>, };

export type Request = { "kind": "workspace", folder: string, } | { "kind": "create", name: string | null, app: string | null, } | { "kind": "open", name: string, } | { "kind": "close" } | { "kind": "rename", to: string, } | { "kind": "duplicate" } | { "kind": "delete" } | { "kind": "record", on: boolean, } | { "kind": "record_after", step: number, } | { "kind": "secret", on: boolean, } | { "kind": "finish_typing" } | { "kind": "check", version: number, touch: Touch, check: Check, } | { "kind": "pick_again", version: number, touch: Touch, step: number, } | { "kind": "accept", at: [number, number], } | { "kind": "splice", from: number, to: number, source: string, } | { "kind": "rewrite", was: string, source: string, } | { "kind": "extract", from: number, to: number, name: string, } | { "kind": "wait_longer", step: number, } | { "kind": "reorder", from: number, to: number, } | { "kind": "undo" } | { "kind": "redo" } | { "kind": "set_values", values: { [key in string]: string }, } | { "kind": "forget_values" } | { "kind": "bug_report", path: string, } | { "kind": "answer", reply: Answer, } | { "kind": "create_rig", name: string, };

export type RigRequest = { "kind": "camera", source: Lens | null, } | { "kind": "cable", serial: string | null, } | { "kind": "find_display" } | { "kind": "corners", corners: [[number, number], [number, number], [number, number], [number, number]], } | { "kind": "turn" } | { "kind": "arm", connection: Connection | null, } | { "kind": "start" } | { "kind": "jog", by_mm: [number, number, number], } | { "kind": "park" } | { "kind": "mark", landmark: Landmark, } | { "kind": "undo_mark" } | { "kind": "use_limits", below_mm: number, } | { "kind": "forget_limits" } | { "kind": "calibrate", serial: string, } | { "kind": "contact", at: [number, number], } | { "kind": "stylus", stylus: Stylus, } | { "kind": "read_page", page: PageName, } | { "kind": "page", page: PageName, rows: Array<KeyRow>, } | { "kind": "teach", name: string | null, } | { "kind": "forget_gesture", name: string, };

export type RigView = { name: string, 
/**
 * Changes to the demo rig are not saved.
 */
is_saved: boolean, camera: Lens | null, 
/**
 * Clockwise from the screen's top left.
 */
corners: [[number, number], [number, number], [number, number], [number, number]] | null, cable: string | null, arm: ArmView | null, pages: Array<[PageName, Array<KeyRow>]>, 
/**
 * How many strokes each has.
 */
gestures: { [key in string]: number }, 
/**
 * The gesture that is being shown to it.
 */
teaching: string | null, };

export type Room = { width: number, height: number };

export type Rules = { 
/**
 * Words and phrases, besides the built-in ones.
 */
forbidden: Array<string>, 
/**
 * Words and phrases that may be touched even if they are forbidden.
 */
allowed: Array<string>, 
/**
 * By name. Nothing on them is touched.
 */
fenced_screens: Array<string>, fenced_regions: Array<Region>, };

export type RunEnd = { "kind": "lacks", variables: { [key in string]: boolean }, } | { "kind": "passed", seconds: number, 
/**
 * Each step that could not see all that it should check, with the reason.
 */
unverified: Array<string>, } | { "kind": "failed" } | { "kind": "stopped" };

export type RunResult = "passed" | "flaky" | "failed";

export type Scene = { version: number, 
/**
 * Changes with the picture, and is 0 without one.
 */
picture: number, 
/**
 * Changes with every run of the detector.
 */
detection: number, source: Source | null, width: number, height: number, 
/**
 * In reading order.
 */
elements: Array<SceneElement>, 
/**
 * Whether the detector has seen this very picture. Until then, elements may be missing.
 */
settled: boolean, frozen: boolean, takes_input: boolean, status: Status, notice: string | null, };

export type SceneElement = { class: string, score: number, box: [number, number, number, number], on: boolean | null, icon: string | null, };

export type Seen = { version: number, picture: number, width: number, height: number, };

export type Servo = { 
/**
 * The spindle's S value that lifts the pen.
 */
up: number, down: number, 
/**
 * The time to swing from one to the other.
 */
milliseconds: number, };

export type SessionChange = { session: string, targets: number, found: [number, number], 
/**
 * The looks that only the model before found.
 */
lost: Array<string>, };

export type SessionView = { name: string, steps: Array<StepView>, mode: Mode, can_undo: boolean, can_redo: boolean, secret: boolean, 
/**
 * How many typed characters wait to become a step.
 */
typed: number, failed: FailedStep | null, 
/**
 * How the last run ended, as a sentence, unless it failed.
 */
verdict: string | null, 
/**
 * While recording, how many steps come before the next one.
 */
cursor: number, 
/**
 * Why the file on disk does not open now. The steps are as they last did.
 */
problem: string | null, };

export type Settings = { classes: Array<ClassColour>, 
/**
 * Scenes hold every element from this score up, so that a slider needs no new detection.
 */
lowest_score: number, default_score: number, };

export type Source = { "kind": "demo" } | { "kind": "game" } | { "kind": "adb", serial: string, } | { "kind": "ios", address: string, } | { "kind": "image", path: string, } | { "kind": "rig", name: string, };

export type Stage = "waiting" | "partial" | "complete";

export type Status = "connecting" | "live" | "stills" | "locked" | "black" | "lost";

export type StepView = { sentence: string, source: string, 
/**
 * The name of its thumbnail.
 */
look: string | null, has_target: boolean, mark: Mark | null, };

export type Stylus = { hover_mm: number, depth_mm: number, dwell_ms: number, long_press_ms: number, travel_mm_per_s: number, press_mm_per_s: number, 
/**
 * Travel is slow until a run has passed. Presses never are, or each would be a long one.
 */
slow: boolean, };

export type Suggestion = { 
/**
 * A box to add, or if it is rejected, one to take away.
 */
annotation: Annotation, 
/**
 * Without one, it repeats a correction that was made on another frame or elsewhere on this.
 */
reason: Reason | null, 
/**
 * Whether its class comes only from a faint detection, or from its shape.
 */
is_guess: boolean, };

export type SuiteRequest = { 
/**
 * As `tapsight run --device` takes them.
 */
devices: Array<string>, 
/**
 * Without one, all tests but the helpers.
 */
tag: string | null, retries: number, values: { [key in string]: string }, };

export type SuiteView = { 
/**
 * The names of the tests that have not ended.
 */
waiting: Array<string>, passed: number, failed: number, 
/**
 * Those that were stopped, and those that do not open.
 */
not_run: number, };

export type Term = { name: string, about: string, 
/**
 * The kind of its value, such as `target` or `time`.
 */
kind: string, 
/**
 * Those that it may have, where they are few.
 */
values: Array<string>, };

export type TestRow = { name: string, tags: Array<string>, 
/**
 * The oldest first.
 */
runs: Array<PastRun>, is_flaky: boolean, 
/**
 * Why it cannot be run, or why its history cannot be read.
 */
problem: string | null, };

export type Touch = { "kind": "point", at: [number, number], press: Press, } | { "kind": "element", index: number, pointer: [number, number] | null, min_score: number, press: Press, } | { "kind": "swipe", from: [number, number], to: [number, number], milliseconds: number, } | { "kind": "drag", from: [number, number], to: [number, number], };

export type TransferSummary = { frames: number, 
/**
 * On import, frames that already have labels here. On export, frames that are not complete.
 */
left_out: number, 
/**
 * Each with its file and line.
 */
problems: Array<string>, };

export type Tried = { has_passed: boolean, message: string, };

export type UiState = { version: number, workspace: string, sessions: Array<string>, rigs: Array<string>, open: SessionView | null, 
/**
 * The workspace's model that is in use, if not the built-in one.
 */
model: string | null, 
/**
 * Why the pinned model is not in use.
 */
model_problem: string | null, 
/**
 * Why the taught icons are not in use.
 */
icons_problem: string | null, 
/**
 * The step that a run waits for the user to do by hand.
 */
asking: string | null, 
/**
 * Why text cannot be read, once a test has been opened.
 */
text_problem: string | null, 
/**
 * The percent done, while the text model is being fetched.
 */
text_download: number | null, };

export type Vocabulary = { header: Array<Term>, 
/**
 * Each with its own options.
 */
steps: Array<[Term, Array<Term>]>, for_any_step: Array<Term>, target: Array<Term>, condition: Array<Term>, };
