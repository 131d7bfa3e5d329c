import { expect, test } from "vitest";
import { again, smallestAt, towards } from "./geometry";

const element = (name, ...box) => ({ class: name, score: 1, box });
const button = element("Button", 0, 0, 200, 50);
const label = element("Text", 80, 15, 120, 35);
const below = element("Text", 0, 150, 200, 170);
const aside = element("Icon", 300, 60, 320, 80);
const all = [button, label, below, aside];

test("a point means the smallest element under it", () => {
  expect(smallestAt(all, [100, 25])).toBe(label);
  expect(smallestAt(all, [10, 25])).toBe(button);
  expect(smallestAt(all, [10, 100])).toBeUndefined();
});

test("an element is known again by class and place", () => {
  expect(again(all, element("Button", 2, 1, 199, 52))).toBe(button);
  expect(again(all, element("Image", 0, 0, 200, 50))).toBeUndefined();
  expect(again(all, element("Button", 0, 40, 200, 90))).toBeUndefined();
});

test("arrows keep in line, and stop at the edge", () => {
  expect(towards(all, button, [0, 1])).toBe(below);
  expect(towards(all, button, [1, 0])).toBe(aside);
  expect(towards(all, aside, [-1, 0])).toBe(button);
  expect(towards(all, button, [0, -1])).toBeUndefined();
});
