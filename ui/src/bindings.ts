// Made from the Rust types. To renew it: UPDATE_BINDINGS=1 cargo xtask test

export type Board = { version: number, workspace: string, sessions: Array<string>, open: OpenSession | null, 
/**
 * Why text cannot be read, once a session has been opened.
 */
text_problem: string | null, 
/**
 * The percent done, while the text model is being fetched.
 */
text_download: number | null, };

export type Check = "visible" | "absent" | "text" | "wait_for" | "scroll_to" | "read" | "clear";

export type ClassColour = { name: string, colour: string, };

export type Command = { "kind": "touch", version: number, touch: Touch, } | { "kind": "press", key: PhoneKey, } | { "kind": "type", text: string, };

export type DeviceEntry = { 
/**
 * `demo`, or `adb:` and a serial.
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

export type FailedStep = { step: number, sentence: string, message: string, recorded: string | null, actual: string | null, 
/**
 * Whether its target can be picked again on `actual`.
 */
can_accept: boolean, 
/**
 * Where the target most likely is now, in shares of `actual`.
 */
likeliest: [number, number] | null, };

export type Failure = { 
/**
 * Stays the same from version to version, where `message` may not.
 */
code: string, message: string, };

export type Mark = "running" | "passed" | "skipped" | "failed";

export type Mode = "idle" | "recording" | "running";

export type OpenSession = { name: string, steps: Array<StepCard>, mode: Mode, can_undo: boolean, can_redo: boolean, secret: boolean, 
/**
 * How many typed characters wait to become a step.
 */
typed: number, failed: FailedStep | null, 
/**
 * Why the file on disk does not open now. The steps are as they last did.
 */
problem: string | null, };

export type PhoneKey = "back" | "home" | "recents" | "enter" | "backspace" | "tab";

export type Press = "tap" | "double" | "long";

export type Request = { "kind": "workspace", folder: string, } | { "kind": "create", name: string | null, } | { "kind": "open", name: string, } | { "kind": "close" } | { "kind": "rename", to: string, } | { "kind": "duplicate" } | { "kind": "record", on: boolean, } | { "kind": "secret", on: boolean, } | { "kind": "finish_typing" } | { "kind": "check", version: number, touch: Touch, check: Check, } | { "kind": "pick_again", version: number, touch: Touch, step: number, } | { "kind": "accept", at: [number, number], } | { "kind": "splice", from: number, to: number, source: string, } | { "kind": "reorder", from: number, to: number, } | { "kind": "undo" } | { "kind": "redo" } | { "kind": "set_values", values: { [key in string]: string }, } | { "kind": "forget_values" } | { "kind": "bug_report", path: string, };

export type RunEnd = { "kind": "lacks", variables: { [key in string]: boolean }, } | { "kind": "passed", seconds: number, } | { "kind": "failed" } | { "kind": "stopped" };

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

export type SceneElement = { class: string, score: number, box: [number, number, number, number], };

export type Seen = { version: number, picture: number, width: number, height: number, };

export type Settings = { classes: Array<ClassColour>, 
/**
 * Scenes hold every element from this score up, so that a slider needs no new detection.
 */
lowest_score: number, default_score: number, };

export type Source = { "kind": "demo" } | { "kind": "adb", serial: string, } | { "kind": "image", path: string, };

export type Status = "connecting" | "live" | "stills" | "locked" | "black" | "lost";

export type StepCard = { sentence: string, source: string, 
/**
 * The name of its thumbnail.
 */
look: string | null, has_target: boolean, mark: Mark | null, };

export type Touch = { "kind": "point", at: [number, number], press: Press, } | { "kind": "element", index: number, pointer: [number, number] | null, min_score: number, press: Press, } | { "kind": "swipe", from: [number, number], to: [number, number], milliseconds: number, } | { "kind": "drag", from: [number, number], to: [number, number], };
