// The list of keyboard shortcuts. `keys.ts` and `reviewKeys.ts` handle them.

import type { ViewName } from "./state/view.svelte";
import { CONTROL } from "./words";

export interface Group {
  title: string;
  /** Each is what it does, and its keys. */
  rows: [string, string][];
}

const group = (title: string, keys: Record<string, string>): Group => ({
  title,
  rows: Object.entries(keys).map(([what, keys]) => [what, keys.replaceAll("Ctrl", CONTROL)]),
});

const EVERYWHERE = group("Everywhere", {
  "Go to a view": "Ctrl 1 to 6",
  "Stop a run, and the arm": "Esc",
  "This list": "F1",
});
const PHONE = group("The phone", {
  "Pick an element": "Tab, arrows",
  "Tap it, long-press it": "Enter, Shift Enter",
  "Check it, and more": "A",
  Scroll: "Page Up, Page Down",
  "Back, Home, Recents": "B, H, R",
  "Type on it": "T",
  Freeze: "F",
  "Flag for review": "M",
  "Save a screenshot": "Ctrl S",
  "Open an image": "Ctrl O",
});
const SESSIONS = group("Tests", {
  "Tests or Elements": "E",
  "New test": "Ctrl N",
  Record: "Ctrl R",
  "Type a secret": "S",
  "Run all, from here, one step": "F5, F6, F7",
  "Select a step, move it": "↑ ↓, Alt ↑ ↓",
  "Select several": "Shift ↑ ↓",
  "Write, edit, delete a step": "N, Enter, Delete",
  "Pick its target again": "P",
  "Undo, redo": "Ctrl Z, Ctrl Y",
  "Save a bug report": "Ctrl B",
});
const ARM = group("Jogging the arm", {
  "Across the table": "Arrows",
  "Up, down": "Page Up, Page Down",
  "The length of a step": "1, 2, 3",
  "Mirror or Rig": "V",
});
const FRAMES = group("Frames", {
  "Next, previous": "N, P",
  "Every box is right": "C",
  "Discard the frame": "Q",
  "Show the detector's mistakes": "X",
  "Zoom, fit": "+, -, F",
  Pan: "Alt arrows",
  "Undo, redo": "Ctrl Z, Ctrl Y",
});
const BOXES = group("Boxes", {
  Select: "Tab, arrows",
  "Place one, snap it": "D, S",
  "Move, resize": "Shift arrows, Ctrl arrows",
  "Set its class": "1 to 9, 0",
  "A class of your own": "K",
  "Name the selected icon": "I",
  "Accept it, accept all": "Enter, A",
  "Remove it": "Delete",
});
const TRAIN = group("Training", {
  "Retrain, cancel": "R, C",
  "Another model": "↑ ↓",
  "Another frame": "← →",
  "Adopt the model": "A",
});
const EXPLORE = group("Exploring", {
  "Start, resume": "S, R",
  "Sign-in and values": "O",
  "What to keep away from": "K",
  "Select a screen": "← →",
  "Go there": "G",
  "Save the way there": "W",
  "Fence it off": "F",
  "Fence off a part": "P",
});

export const SHORTCUTS: Record<ViewName, Group[]> = {
  Mirror: [PHONE, SESSIONS, EVERYWHERE],
  Review: [FRAMES, BOXES, EVERYWHERE],
  Train: [TRAIN, EVERYWHERE],
  Rig: [PHONE, ARM, EVERYWHERE],
  Explore: [EXPLORE, EVERYWHERE],
  Suites: [group("Suites", { "Run the tests": "F5" }), EVERYWHERE],
};
