import { expect, test } from "vitest";
import { dashColumn } from "./indent";

test.each([
  ["- tap: A", 2, 0],
  ["- tap: A\n  timeout: 1s\n\n  # next", 2, 0],
  ["- retry: 2\n  steps:", 4, 4],
  ["- retry: 2\n  steps:\n    - tap: A", 6, 4],
  ["- retry: 2\n  steps:\n    - tap: A", 2, 0],
  ["", 0, 0],
])("a dash under %j at column %i goes to %i", (above, column, expected) => {
  expect(dashColumn(above.split("\n"), column)).toBe(expected);
});
