import { expect, test } from "vitest";
import { accepted, changed, rejected } from "./annotations";
import type { Annotation, LabelStatus } from "./bindings";

const at = (name: string, side: number, standing: LabelStatus): Annotation => ({
  class: name,
  box: [0, 0, side, side],
  standing,
});
const told = (all: Annotation[]) => all.map((each) => `${each.class} ${each.standing}`);

test("only the detector's boxes stay as rejected", () => {
  const [found, drawn] = [at("Icon", 10, "proposed"), at("Text", 30, "corrected")];
  expect(told(rejected([found, drawn], found))).toEqual(["Text corrected", "Icon rejected"]);
  expect(told(rejected([found, drawn], drawn))).toEqual(["Icon proposed"]);
  expect(told(changed([found], found, at("Switch", 10, "corrected")))).toEqual([
    "Icon rejected",
    "Switch corrected",
  ]);
});

test("a new box takes the place of one that it coincides with, and leaves one that it holds", () => {
  const [icon, text] = [at("Icon", 28, "proposed"), at("Text", 10, "proposed")];
  expect(told(accepted([icon, text], at("Button", 30, "corrected")))).toEqual([
    "Text proposed",
    "Icon rejected",
    "Button corrected",
  ]);
  expect(told(accepted([icon, text], text))).toEqual(["Icon proposed", "Text accepted"]);
  expect(told(accepted([icon], at("Icon", 28, "rejected")))).toEqual(["Icon rejected"]);
});
