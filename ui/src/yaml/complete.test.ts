import { expect, test } from "vitest";
import { complete, quoted } from "./complete";

const term = (name: string, kind: string, values: string[] = []) => ({ name, kind, values, about: "" });
const words = {
  header: [term("tags", "texts")],
  steps: [
    [term("tap", "target"), []],
    [term("type", "text"), [term("into", "target")]],
    [term("launch", "textOrNothing"), []],
  ] as [ReturnType<typeof term>, ReturnType<typeof term>[]][],
  for_any_step: [term("timeout", "time")],
  target: [term("icon", "icon", ["back"]), term("near", "target")],
  condition: [],
};
const names = { texts: ["Sign in"], apps: ["a.b"], tests: [] };

test.each([
  ["- t", ["tap", "type", "launch"], 1],
  ["- tap: Sig", ["Sign in"], 3],
  ["- tap: { ", ["icon", "near"], 0],
  ["- tap: { icon: ", ["back"], 0],
  ["- tap: { near: { icon: back }, i", ["icon", "near"], 1],
  ["- type: a\n  in", ["into", "timeout"], 2],
  ["- tap:\n    ", ["icon", "near"], 0],
  ["- launch: ", ["a.b"], 0],
  ["version: 1\nta", ["tags"], 2],
  ["- type: hello wor", [], 9],
])("after %j come the words that fit", (before, labels, replaced) => {
  const [offers, length] = complete(before, words, names);
  expect([offers.map(({ label }) => label), length]).toEqual([labels, replaced]);
});

test("a text from the screen stays text", () => {
  expect(["Pay now", "a: ${b}", "True"].map(quoted)).toEqual(["Pay now", '"a: $${b}"', '"True"']);
});
