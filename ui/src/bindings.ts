// Made from the Rust types. To renew it: UPDATE_BINDINGS=1 cargo xtask test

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

export type Failure = { 
/**
 * Stays the same from version to version, where `message` may not.
 */
code: string, message: string, };

export type PhoneKey = "back" | "home" | "recents" | "enter" | "backspace" | "tab";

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

export type Touch = { "kind": "point", at: [number, number], long: boolean, } | { "kind": "element", index: number, pointer: [number, number] | null, min_score: number, long: boolean, } | { "kind": "swipe", from: [number, number], to: [number, number], milliseconds: number, };
