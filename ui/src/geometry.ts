// Geometry of boxes, in pixels of the frame.

import type { SceneElement } from "./bindings";

export type Point = [number, number];
export type Box = SceneElement["box"];

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const centre = ([x0, y0, x1, y1]: Box): Point => [(x0 + x1) / 2, (y0 + y1) / 2];
/** As the attributes of an SVG `rect`. */
export const sides = ([x, y, x1, y1]: Box): Record<string, number> => ({
  x,
  y,
  width: x1 - x,
  height: y1 - y,
});
const area = ([x0, y0, x1, y1]: Box): number => Math.max(0, x1 - x0) * Math.max(0, y1 - y0);

function least<T>(items: T[], cost: (item: T) => number): T | undefined {
  return items.filter((item) => cost(item) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

export const contains = (box: Box, [x, y]: Point): boolean =>
  x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3];

export function iou(a: Box, b: Box): number {
  const shared = area([
    Math.max(a[0], b[0]),
    Math.max(a[1], b[1]),
    Math.min(a[2], b[2]),
    Math.min(a[3], b[3]),
  ]);
  return shared / (area(a) + area(b) - shared);
}

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** In whole pixels of a frame of this size, and at least one each way. */
export function within(box: Box, width: number, height: number): Box {
  const [x0, y0] = [clamp(Math.round(box[0]), 0, width - 1), clamp(Math.round(box[1]), 0, height - 1)];
  return [x0, y0, clamp(Math.round(box[2]), x0 + 1, width), clamp(Math.round(box[3]), y0 + 1, height)];
}

/** It keeps its size, and stops at the frame's edge. */
export function moved([x0, y0, x1, y1]: Box, by: Point, width: number, height: number): Box {
  const [x, y] = [clamp(Math.round(by[0]), -x0, width - x1), clamp(Math.round(by[1]), -y0, height - y1)];
  return [x0 + x, y0 + y, x1 + x, y1 + y];
}

export function smallestAt<T extends { box: Box }>(elements: T[], point: Point): T | undefined {
  return least(elements, ({ box }) => (contains(box, point) ? area(box) : Infinity));
}

/** The same element in a later detection, whose box is never quite the same. */
export function again(elements: SceneElement[], earlier: SceneElement | undefined): SceneElement | undefined {
  if (!earlier) return undefined;
  return least(elements, ({ class: name, box }) => {
    const overlap = iou(earlier.box, box);
    return name === earlier.class && overlap > 0.6 ? -overlap : Infinity;
  });
}

/** The nearest element that lies wholly beyond the middle of `from`, favouring those in line with it. */
export function towards<T extends { box: Box }>(elements: T[], from: T, [dx, dy]: Point): T | undefined {
  const [along, across, sign] = dx === 0 ? ([1, 0, dy] as const) : ([0, 1, dx] as const);
  const span = (box: Box, axis: 0 | 1): Point => (axis === 0 ? [box[0], box[2]] : [box[1], box[3]]);
  const [start, end] = span(from.box, across);
  return least(elements, ({ box }) => {
    const ahead = Math.min(...span(box, along).map((edge) => sign * (edge - centre(from.box)[along])));
    const [near, far] = span(box, across);
    const aside = Math.max(0, near - end, start - far);
    return ahead > 0
      ? ahead + 3 * aside + Math.abs(centre(box)[across] - centre(from.box)[across]) / 20
      : Infinity;
  });
}
