// After Enter, the editor indents for an option of the step above. A dash there means a new step instead.

const indentOf = (line: string): number => line.search(/\S|$/);

/** The column for a dash that is typed at `column`, under these lines. */
export function dashColumn(above: string[], column: number): number {
  const lines = above.filter((line) => !/^\s*(#|$)/.test(line));
  if (/:\s*$/.test(lines.at(-1) ?? "")) return column;
  const step = lines.findLast((line) => /^\s*- /.test(line) && indentOf(line) <= column);
  return step === undefined ? column : indentOf(step);
}
