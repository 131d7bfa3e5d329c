// The mouse on the phone's screen: hovers, clicks, drags and the wheel.

import type { Scene, SceneElement } from "./bindings";
import { smallestAt, type Point } from "./geometry";
import { hit } from "./hit";
import { elements } from "./state/elements.svelte";
import { input } from "./state/input.svelte";
import { menu } from "./state/menu.svelte";
import { mirror } from "./state/mirror.svelte";

/** A press that moves less than this share of the screen's shorter side is not a drag. */
const SLOP = 0.03;
const LONG_PRESS_MS = 500;
const SWIPE_MS = { least: 80, most: 1500 };
const WHEEL_GATHER_MS = 70;

/** What was under the pointer when it went down. That is what the user saw and meant. */
interface Press {
  scene: Scene;
  at: Point;
  element: SceneElement | undefined;
  time: number;
  /** When it began to move. */
  moved?: number;
}

export class Pointer {
  at = $state.raw<Point>();
  #press = $state.raw<Press>();
  /** While no boxes are shown, a click means its own point. */
  exact = $state(false);
  readonly hovered = $derived(this.at && smallestAt(this.exact ? [] : elements.visible, this.at));
  /** Where a drag began, once the press has become one. */
  readonly dragFrom = $derived(
    this.#press && this.at && isDrag(this.#press, this.at) ? this.#press.at : undefined,
  );
  #wheel: Point = [0, 0];
  #gathering: number | undefined;

  move = (event: MouseEvent): void => {
    const scene = mirror.shown?.scene;
    if (!scene) return;
    const { left, top, width, height } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const within = (share: number): number => Math.min(Math.max(share, 0), 1);
    this.at = [
      within((event.clientX - left) / width) * scene.width,
      within((event.clientY - top) / height) * scene.height,
    ];
    if (this.#press && this.dragFrom) this.#press.moved ??= event.timeStamp;
  };

  leave = (): void => {
    this.at = this.#press = undefined;
  };

  down = (event: PointerEvent): void => {
    this.move(event);
    const scene = mirror.shown?.scene;
    if (event.button !== 0 || !scene || !this.at) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    this.#press = {
      scene,
      at: this.at,
      element: event.altKey ? undefined : this.hovered,
      time: event.timeStamp,
    };
  };

  up = (event: PointerEvent): void => {
    this.move(event);
    const [press, dragged] = [this.#press, this.dragFrom !== undefined];
    this.#press = undefined;
    if (!press || !this.at) return;
    const held = event.timeStamp - press.time;
    if ((press.moved ?? 0) - press.time > LONG_PRESS_MS)
      return input.touch(press.scene, { kind: "drag", from: press.at, to: this.at });
    if (dragged) {
      const milliseconds = Math.round(Math.min(Math.max(held, SWIPE_MS.least), SWIPE_MS.most));
      return input.touch(press.scene, { kind: "swipe", from: press.at, to: this.at, milliseconds });
    }
    elements.picked = press.element;
    hit(press.scene, press.element, press.at, held > LONG_PRESS_MS ? "long" : "tap");
  };

  menu = (event: MouseEvent): void => {
    event.preventDefault();
    this.move(event);
    const [scene, element] = [mirror.shown?.scene, event.altKey ? undefined : this.hovered];
    if (scene && this.at) menu.openOnScreen([event.clientX + 2, event.clientY + 2], scene, element, this.at);
  };

  /** Turns are gathered into one swipe, and none is queued, so that scrolling stops with the wheel. */
  wheel = (event: WheelEvent): void => {
    event.preventDefault();
    this.move(event);
    const { width, height } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    this.#wheel = [this.#wheel[0] + event.deltaX / width, this.#wheel[1] + event.deltaY / height];
    this.#gathering ??= window.setInterval(() => {
      if (input.busy) return;
      const [scene, axis] = [
        mirror.shown?.scene,
        Math.abs(this.#wheel[0]) > Math.abs(this.#wheel[1]) ? 0 : 1,
      ] as const;
      if (scene && this.at && this.#wheel[axis] !== 0) input.scroll(scene, this.at, axis, this.#wheel[axis]);
      clearInterval(this.#gathering);
      [this.#wheel, this.#gathering] = [[0, 0], undefined];
    }, WHEEL_GATHER_MS);
  };
}

function isDrag({ scene, at }: Press, now: Point): boolean {
  return Math.hypot(now[0] - at[0], now[1] - at[1]) > SLOP * Math.min(scene.width, scene.height);
}
