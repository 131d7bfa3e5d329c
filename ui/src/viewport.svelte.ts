// Which part of a frame is on show, and how large.

import type { Box, Point } from "./geometry";

const MAX_ZOOM = 12;
const MARGIN_PX = 14;

export class Viewport {
  /** In CSS pixels. */
  room = $state.raw<Point>([1, 1]);
  /** At 1 the whole frame fits. */
  zoom = $state(1);
  #size = $state.raw<Point>([1, 1]);
  #wanted = $state.raw<Point>([0, 0]);

  /** CSS pixels to a pixel of the frame. */
  readonly scale = $derived(
    this.zoom *
      Math.min(...this.#axes((axis) => Math.max(this.room[axis] - 2 * MARGIN_PX, 1) / this.#size[axis])),
  );
  /** The point of the frame that is in the middle of the room. */
  readonly centre = $derived(
    this.#axes((axis) => {
      const half = Math.min((this.room[axis] / 2 - MARGIN_PX) / this.scale, this.#size[axis] / 2);
      return Math.min(Math.max(this.#wanted[axis], half), this.#size[axis] - half);
    }),
  );
  /** The point of the frame that is in the room's top left corner. */
  readonly origin = $derived(this.#axes((axis) => this.centre[axis] - this.room[axis] / 2 / this.scale));

  constructor(width: number, height: number) {
    this.#size = [width, height];
  }

  inFrame(inRoom: Point): Point {
    return this.#axes((axis) => this.origin[axis] + inRoom[axis] / this.scale);
  }

  /** Keeps the point `at` of the frame where it is in the room. */
  zoomBy(factor: number, at: Point = this.centre): void {
    const zoom = Math.min(Math.max(this.zoom * factor, 1), MAX_ZOOM);
    this.#wanted = this.#axes((axis) => at[axis] + ((this.centre[axis] - at[axis]) * this.zoom) / zoom);
    this.zoom = zoom;
  }

  pan(pixels: Point): void {
    this.#wanted = this.#axes((axis) => this.centre[axis] + pixels[axis] / this.scale);
  }

  /** Pans no further than is needed to show `box`. */
  reveal([x0, y0, x1, y1]: Box): void {
    const [start, end]: [Point, Point] = [
      [x0, y0],
      [x1, y1],
    ];
    this.#wanted = this.#axes((axis) => {
      const half = (this.room[axis] / 2 - MARGIN_PX) / this.scale;
      if (end[axis] - start[axis] > 2 * half) return this.centre[axis];
      return Math.min(Math.max(this.centre[axis], end[axis] - half), start[axis] + half);
    });
  }

  #axes(value: (axis: 0 | 1) => number): Point {
    return [value(0), value(1)];
  }
}
