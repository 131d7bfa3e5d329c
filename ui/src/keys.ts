// The keyboard. `shortcuts.ts` lists it for the user.

import type { Key, Scene, SceneElement } from "./bindings";
import { ARROWS, centre } from "./geometry";
import { hit } from "./hit";
import { onReviewKey } from "./reviewKeys";
import { elements } from "./state/elements.svelte";
import { explorer } from "./state/explorer.svelte";
import { input } from "./state/input.svelte";
import { inspector } from "./state/inspector.svelte";
import { job } from "./state/job.svelte";
import { menu } from "./state/menu.svelte";
import { mirror } from "./state/mirror.svelte";
import { review } from "./state/review.svelte";
import { JOG_STEPS_MM, rig } from "./state/rig.svelte";
import { sessions } from "./state/sessions.svelte";
import { sources } from "./state/sources.svelte";
import { suite } from "./state/suite.svelte";
import { train } from "./state/train.svelte";
import { view, VIEWS, type ViewName } from "./state/view.svelte";

const PAGES: Record<string, number> = { PageUp: -0.5, PageDown: 0.5 };
export const TYPED_KEYS: Record<string, Key> = { Enter: "enter", Backspace: "backspace", Tab: "tab" };

type Actions = Record<string, () => unknown>;

const PLAIN: Actions = {
  b: () => input.press("back"),
  h: () => input.press("home"),
  r: () => input.press("recents"),
  t: input.toggleTyping,
  f: mirror.freeze,
  m: review.flag,
  v: rig.toggleView,
  e: () => (sessions.tab = sessions.tab === "steps" ? "elements" : "steps"),
  s: sessions.toggleSecret,
  n: () => sessions.open && sessions.add(),
  p: sessions.pickAgain,
  f5: sessions.runAll,
  f6: sessions.runFromHere,
  f7: sessions.runOne,
};
const WITH_CONTROL: Actions = {
  o: sources.openImage,
  s: sources.saveScreenshot,
  r: sessions.toggleRecording,
  n: sessions.create,
  b: sessions.saveBugReport,
  z: sessions.undo,
  y: sessions.redo,
};
const IN_TRAIN: Actions = {
  r: train.retrain,
  c: job.cancel,
  a: train.adopt,
  arrowup: () => train.step(-1),
  arrowdown: () => train.step(1),
};
const IN_EXPLORE: Actions = {
  s: explorer.start,
  r: explorer.resume,
  o: () => explorer.ask("setup"),
  k: () => explorer.ask("rules"),
  g: explorer.goThere,
  w: () => explorer.ask("way"),
  f: explorer.toggleFence,
  p: () => explorer.ask("part"),
  arrowleft: () => explorer.step(-1),
  arrowright: () => explorer.step(1),
};
const IN_VIEW: Partial<Record<ViewName, Actions>> = {
  Train: IN_TRAIN,
  Explore: IN_EXPLORE,
  Suites: { f5: () => suite.run() },
};
const ON_STEPS: Record<string, (shift: boolean) => unknown> = {
  ArrowUp: (shift) => sessions.select(Math.max((sessions.selected ?? sessions.steps.length) - 1, 0), shift),
  ArrowDown: (shift) =>
    sessions.select(Math.min((sessions.selected ?? -1) + 1, sessions.steps.length - 1), shift),
  Enter: sessions.edit,
  Delete: sessions.remove,
  Backspace: sessions.remove,
};
const ON_STEPS_WITH_ALT: Actions = { ArrowUp: sessions.moveUp, ArrowDown: sessions.moveDown };

/** Keys that work wherever the focus is, but for a dialog. */
export function onWindowKey(event: KeyboardEvent): void {
  if (document.querySelector("dialog")) return;
  const [key, control] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  const chosen = control && VIEWS[Number(key) - 1];
  if (chosen) return void (view.current = chosen);
  if (key === "f1") return void (sessions.question = { kind: "keys" });
  if (view.current === "Review") return onReviewKey(event) ? event.preventDefault() : undefined;
  if (event.key === "Escape") return escape();
  const field =
    event.target instanceof Element && event.target.closest(":is(.rig, form) :is(input, select, textarea)");
  if (field && key !== "f5") return;
  if (rig.jogs && onJogKey(event)) return event.preventDefault();
  const onPhone = control ? WITH_CONTROL : input.typing ? {} : PLAIN;
  const actions = view.showsPhone ? onPhone : control ? {} : (IN_VIEW[view.current] ?? {});
  const action = actions[control && event.shiftKey && key === "z" ? "y" : key];
  if (!action || event.repeat || event.altKey) return;
  event.preventDefault();
  action();
}

/** Comes before all else, so that no dialog or field can keep Esc from an arm that moves. */
export function onStopKey(event: KeyboardEvent): void {
  if (
    event.key === "Escape" &&
    (sessions.running || suite.running || inspector.running || explorer.busy || rig.busy || input.busy)
  )
    rig.stop();
}

function onJogKey({ key }: KeyboardEvent): boolean {
  const [arrow, page, mm] = [ARROWS[key], PAGES[key], JOG_STEPS_MM[Number(key) - 1]];
  if (arrow) rig.jog([arrow[0], -arrow[1], 0]);
  else if (page) rig.jog([0, 0, -Math.sign(page)]);
  else if (mm) rig.jogMm = mm;
  return (arrow ?? page ?? mm) !== undefined;
}

function escape(): void {
  sessions.picking = undefined;
  input.stopTyping();
}

export function onStepKey(event: KeyboardEvent): void {
  const action = (event.altKey ? ON_STEPS_WITH_ALT : ON_STEPS)[event.key];
  if (!action || sessions.running) return;
  event.preventDefault();
  action(event.shiftKey);
}

/** Keys on the phone's screen. Tab leaves it after the last element. */
export function onScreenKey(event: KeyboardEvent): void {
  const [scene, arrow, page] = [mirror.shown?.scene, ARROWS[event.key], PAGES[event.key]];
  if (!scene || rig.jogs) return;
  if (arrow) elements.move(arrow);
  else if (page && !input.busy) input.scroll(scene, [scene.width / 2, scene.height / 2], 1, page);
  else if (event.key === "Escape") elements.picked = undefined;
  else if (event.key === "Enter" && elements.selected && !event.repeat)
    hit(scene, elements.selected, null, event.shiftKey ? "long" : "tap");
  else if (["a", "ContextMenu"].includes(event.key) && elements.selected)
    openMenu(event.currentTarget as HTMLElement, scene, elements.selected);
  // WebKitGTK gives Shift+Tab no `key`.
  else if (event.code !== "Tab" || !elements.step(event.shiftKey ? -1 : 1)) return;
  event.preventDefault();
}

function openMenu(screen: HTMLElement, scene: Scene, element: SceneElement): void {
  const [{ left, top, width }, [x, y]] = [screen.getBoundingClientRect(), centre(element.box)];
  const scale = width / scene.width;
  menu.openOnScreen([left + x * scale, top + y * scale], scene, element, [x, y]);
}
