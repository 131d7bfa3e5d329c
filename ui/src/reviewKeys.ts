// The keyboard in Review.

import { ARROWS, centre, moved, type Point } from "./geometry";
import type { Editor } from "./state/editor.svelte";
import { review } from "./state/review.svelte";
import { sessions } from "./state/sessions.svelte";

export const ZOOM_STEP = 1.5;
const PAN_PX = 80;

export function zoom(editor: Editor, factor: number): void {
  editor.viewport.zoomBy(factor, editor.selected ? centre(editor.selected.box) : editor.spot);
}

const ON_QUEUE: Record<string, () => unknown> = {
  n: () => review.step(1),
  pagedown: () => review.step(1),
  p: () => review.step(-1),
  pageup: () => review.step(-1),
  c: review.toggleComplete,
  q: review.discard,
};
const ON_FRAME: Record<string, (editor: Editor) => unknown> = {
  enter: (editor) => editor.accept(),
  a: (editor) => editor.acceptSuggestions(),
  delete: (editor) => editor.reject(),
  backspace: (editor) => editor.reject(),
  d: (editor) => editor.place(),
  s: (editor) => editor.snap(),
  k: () => (sessions.question = { kind: "class" }),
  i: (editor) => review.askIconName(editor),
  x: (editor) => (editor.showsMistakes = !editor.showsMistakes),
  escape: (editor) => editor.select(undefined),
  "+": (editor) => zoom(editor, ZOOM_STEP),
  "=": (editor) => zoom(editor, ZOOM_STEP),
  "-": (editor) => zoom(editor, 1 / ZOOM_STEP),
  f: (editor) => zoom(editor, 0),
};

/** Says whether the key was one of Review's. */
export function onReviewKey(event: KeyboardEvent): boolean {
  const [key, control] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  const editor = review.editor?.id === review.id ? review.editor : undefined;
  // By the key's place too, since some layouts have their digits on Shift.
  const digit = /^(?:Digit)?(\d)$/.exec(/^\d$/.test(key) ? key : event.code)?.[1];
  const [arrow, action, chosen] = [
    ARROWS[event.key],
    ON_FRAME[key],
    review.classes[(Number(digit) + 9) % 10],
  ];
  if (key === "enter" && event.target instanceof HTMLButtonElement) return false;
  if (!control && !event.altKey && ON_QUEUE[key]) {
    if (!event.repeat || !"cq".includes(key)) ON_QUEUE[key]();
  } else if (!editor) return false;
  else if (arrow) editor.inTurn(() => onArrow(editor, arrow, event));
  else if (control && (key === "y" || (key === "z" && event.shiftKey))) editor.inTurn(() => editor.redo());
  else if (control && key === "z") editor.inTurn(() => editor.undo());
  else if (control || event.altKey) return false;
  else if (action) editor.inTurn(() => action(editor));
  else if (chosen) editor.inTurn(() => editor.setClass(chosen.name));
  else return false;
  return true;
}

async function onArrow(editor: Editor, [x, y]: Point, event: KeyboardEvent): Promise<void> {
  const [box, resizes] = [editor.selected?.box, event.ctrlKey || event.metaKey];
  if (event.altKey) return editor.viewport.pan([x * PAN_PX, y * PAN_PX]);
  if (!box || !(event.shiftKey || resizes)) return editor.selectTowards([x, y]);
  // By a pixel of the view, and by more while the key is held.
  const step = (event.repeat ? 6 : 1) * Math.max(1 / editor.viewport.scale, 1);
  const { width, height } = editor.frame;
  const resized: typeof box = [box[0], box[1], box[2] + x * step, box[3] + y * step];
  await editor.reshape(resizes ? resized : moved(box, [x * step, y * step], width, height), event.repeat);
}
