import type { Press, Scene, SceneElement } from "./bindings";
import type { Point } from "./geometry";
import { input, touchOn } from "./state/input.svelte";
import { sessions } from "./state/sessions.svelte";

/** Touches an element or a point. If a step is waiting for a new target, picks that instead. */
export function hit(
  scene: Scene,
  element: SceneElement | undefined,
  pointer: Point | null,
  press: Press,
): void {
  const [touch, step] = [touchOn(scene, element, pointer, press), sessions.picking];
  if (step === undefined) return input.touch(scene, touch);
  sessions.picking = undefined;
  void sessions.do({ kind: "pick_again", version: scene.version, touch, step });
}
