// All that is sent to the phone, one command at a time and in order.

import * as api from "../api";
import type { Command, Key, Press, Scene, SceneElement, Touch } from "../bindings";
import type { Point } from "../geometry";
import { elements } from "./elements.svelte";
import { mirror } from "./mirror.svelte";
import { toast } from "./toast.svelte";

/** As fractions of the screen. A much shorter swipe would be a tap. */
const SCROLL = { least: 0.08, most: 0.6 };
/** Slow enough that the page does not fling. */
const SCROLL_MS = 280;

class Input {
  #typing = $state(false);
  readonly possible = $derived(mirror.shown?.scene.takes_input ?? false);
  readonly typing = $derived(this.#typing && this.possible);
  #waiting: Command[] = [];
  #unanswered = 0;
  #last: Promise<unknown> = Promise.resolve();

  get busy(): boolean {
    return this.#unanswered > 0;
  }

  toggleTyping = (): void => {
    this.#typing = !this.typing;
  };

  stopTyping(): void {
    this.#typing = false;
  }

  press(key: Key): void {
    this.#send({ kind: "press", key });
  }

  /** Keys that are struck while the phone is busy go as one text. */
  type(text: string): void {
    const last = this.#waiting.at(-1);
    if (last?.kind === "type") last.text += text;
    else this.#send({ kind: "type", text });
  }

  touch(scene: Scene, touch: Touch): void {
    this.#send({ kind: "touch", version: scene.version, touch });
  }

  /** Scrolls by `share` of the screen along an axis, as near to `at` as there is room for. */
  scroll(scene: Scene, at: Point, axis: 0 | 1, share: number): void {
    const side = axis === 0 ? scene.width : scene.height;
    const length = Math.min(Math.max(Math.abs(share), SCROLL.least), SCROLL.most) * side;
    // Clear of the edges, where a swipe is the system's.
    const middle = Math.min(Math.max(at[axis], 0.15 * side + length / 2), 0.85 * side - length / 2);
    const end = (sign: number): Point => {
      const moved = middle + (sign * Math.sign(share) * length) / 2;
      return axis === 0 ? [moved, at[1]] : [at[0], moved];
    };
    this.touch(scene, { kind: "swipe", from: end(1), to: end(-1), milliseconds: SCROLL_MS });
  }

  /** Drops what was meant for another phone. */
  reset(): void {
    [this.#waiting, this.#typing] = [[], false];
  }

  /** Does `work` after all that was asked for before it, and before all that follows. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#last.then(work);
    this.#last = done.catch(() => undefined);
    return done;
  }

  #send(command: Command): void {
    if (!this.possible) return;
    this.#waiting.push(command);
    this.#unanswered++;
    void this.inTurn(async () => {
      try {
        if (this.#waiting[0] === command && this.#waiting.shift()) await api.command(command);
      } catch (failure) {
        // The queued commands depended on the one that failed.
        this.#waiting = [];
        toast.fail(failure);
      }
      this.#unanswered--;
    });
  }
}

/** On `element`, or where there is none, on the point itself. */
export function touchOn(
  scene: Scene,
  element: SceneElement | undefined,
  pointer: Point | null,
  press: Press,
): Touch {
  if (!element && pointer) return { kind: "point", at: pointer, press };
  const index = scene.elements.findIndex((listed) => listed === element);
  return { kind: "element", index, pointer, min_score: elements.minScore, press };
}

export const input = new Input();
