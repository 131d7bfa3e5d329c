// The pointer on a frame that is being corrected.

import type { Annotation } from "./bindings";
import { contains, moved, smallestAt, type Box, type Point } from "./geometry";
import type { Editor } from "./state/editor.svelte";

/** In CSS pixels: how near a side it is grabbed, and how far a click may slip. */
const [GRIP_PX, SLIP_PX] = [5, 4];

/** Which of a box's four sides follow the pointer. */
type Sides = [boolean, boolean, boolean, boolean];
type Grip =
  { kind: "draw" | "pan" } | { kind: "move"; box: Box } | { kind: "resize"; box: Box; sides: Sides };

export class Drawing {
  readonly #editor: Editor;
  #at = $state.raw<Point>();
  #drag = $state.raw<{ grip: Grip; from: Point; hasMoved: boolean }>();

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  get hovered(): Annotation | undefined {
    return this.#at && !this.#drag ? smallestAt(this.#editor.items, this.#at) : undefined;
  }

  /** The box as the drag has it now, and whether that is the selected one. */
  get sketch(): { box: Box; replaces: boolean } | undefined {
    if (!this.#drag?.hasMoved || !this.#at || this.#drag.grip.kind === "pan") return undefined;
    const [{ grip, from }, at, { width, height }] = [this.#drag, this.#at, this.#editor.frame];
    const by: Point = [at[0] - from[0], at[1] - from[1]];
    if (grip.kind === "move") return { box: moved(grip.box, by, width, height), replaces: true };
    const drawn: Box = [...from, ...at];
    const side = (index: 0 | 1 | 2 | 3): number =>
      grip.kind === "resize"
        ? grip.box[index] + (grip.sides[index] ? by[index % 2 === 0 ? 0 : 1] : 0)
        : drawn[index];
    const [x0, y0, x1, y1] = [side(0), side(1), side(2), side(3)];
    const box: Box = [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
    return { box, replaces: grip.kind === "resize" };
  }

  get cursor(): string {
    const grip = this.#drag?.grip ?? (this.#at && this.#gripAt(this.#at));
    if (grip?.kind !== "resize")
      return { draw: "crosshair", pan: "grabbing", move: "move" }[grip?.kind ?? "draw"];
    const [west, north, east, south] = grip.sides;
    return `${north ? "n" : south ? "s" : ""}${west ? "w" : east ? "e" : ""}-resize`;
  }

  down = (event: PointerEvent): void => {
    const from = (this.#at = this.#pointOf(event));
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    this.#drag = { grip: event.button === 0 ? this.#gripAt(from) : { kind: "pan" }, from, hasMoved: false };
  };

  move = (event: PointerEvent): void => {
    const [at, drag, viewport] = [(this.#at = this.#pointOf(event)), this.#drag, this.#editor.viewport];
    if (!drag) return;
    const by: Point = [(drag.from[0] - at[0]) * viewport.scale, (drag.from[1] - at[1]) * viewport.scale];
    if (drag.grip.kind === "pan") viewport.pan(by);
    else if (!drag.hasMoved && Math.hypot(...by) > SLIP_PX) this.#drag = { ...drag, hasMoved: true };
  };

  up = (event: PointerEvent): void => {
    this.move(event);
    const [sketch, drag] = [this.sketch, this.#drag];
    this.#drag = undefined;
    if (!drag || drag.grip.kind === "pan") return;
    const editor = this.#editor;
    editor.inTurn(() => {
      if (!sketch) return editor.selectAt(drag.from);
      if (sketch.replaces) return editor.reshape(sketch.box);
      return event.shiftKey ? editor.add(sketch.box) : editor.draw(sketch.box);
    });
  };

  wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const viewport = this.#editor.viewport;
    if (event.ctrlKey || event.metaKey) viewport.zoomBy(Math.exp(-event.deltaY / 250), this.#pointOf(event));
    else viewport.pan([event.deltaX, event.deltaY]);
  };

  /** Only the selected box can be dragged, so that a box can be drawn inside any other. */
  #gripAt([x, y]: Point): Grip {
    const [box, reach] = [this.#editor.selected?.box, GRIP_PX / this.#editor.viewport.scale];
    if (!box || !contains([box[0] - reach, box[1] - reach, box[2] + reach, box[3] + reach], [x, y]))
      return { kind: "draw" };
    const inset = Math.min(reach, (box[2] - box[0]) / 4, (box[3] - box[1]) / 4);
    const sides: Sides = [x < box[0] + inset, y < box[1] + inset, x > box[2] - inset, y > box[3] - inset];
    return sides.includes(true) ? { kind: "resize", box, sides } : { kind: "move", box };
  }

  #pointOf(event: MouseEvent): Point {
    const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    return this.#editor.viewport.inFrame([event.clientX - left, event.clientY - top]);
  }
}
