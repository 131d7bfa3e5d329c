// The keyboard.

import type { PhoneKey } from "./bindings";
import type { Point } from "./geometry";
import { elements } from "./state/elements.svelte";
import { input } from "./state/input.svelte";
import { mirror } from "./state/mirror.svelte";
import { sources } from "./state/sources.svelte";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const PAGES: Record<string, number> = { PageUp: -0.5, PageDown: 0.5 };
export const TYPED_KEYS: Record<string, PhoneKey> = { Enter: "enter", Backspace: "backspace", Tab: "tab" };

const PLAIN: Record<string, () => void> = {
  b: () => input.press("back"),
  h: () => input.press("home"),
  r: () => input.press("recents"),
  t: input.toggleTyping,
  f: mirror.freeze,
};
const WITH_CONTROL: Record<string, () => Promise<void>> = { o: sources.openImage, s: sources.saveScreenshot };

/** Keys that work wherever the focus is, but for a text field. */
export function onWindowKey(event: KeyboardEvent): void {
  if (event.key === "Escape" && input.typing) return input.toggleTyping();
  const inField = event.target instanceof Element && event.target.closest("dialog, textarea");
  const plain = inField || input.typing ? {} : PLAIN;
  const action = (event.ctrlKey || event.metaKey ? WITH_CONTROL : plain)[event.key.toLowerCase()];
  if (!action || event.repeat || event.altKey) return;
  event.preventDefault();
  void action();
}

/** Keys on the phone's screen. Tab leaves it after the last element. */
export function onScreenKey(event: KeyboardEvent): void {
  const [scene, arrow, page] = [mirror.shown?.scene, ARROWS[event.key], PAGES[event.key]];
  if (!scene) return;
  if (arrow) elements.move(arrow);
  else if (page && !input.busy) input.scroll(scene, [scene.width / 2, scene.height / 2], 1, page);
  else if (event.key === "Escape") elements.picked = undefined;
  else if (event.key === "Enter" && elements.selected && !event.repeat)
    input.tap(scene, elements.selected, null, event.shiftKey);
  // WebKitGTK gives Shift+Tab no `key`.
  else if (event.code !== "Tab" || !elements.step(event.shiftKey ? -1 : 1)) return;
  event.preventDefault();
}
