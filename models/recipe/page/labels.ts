// The labels of the page, from its DOM. Those of text and glyphs are loose: `kits.py` cuts them to their ink.

import { PLAIN_PARTS, type Kit, type Part } from "./kit";

type Box = [number, number, number, number];

export interface Label {
  class: Part | "Text" | "Image";
  box: Box;
  on: boolean | null;
  /** The `data-id` of the element or of what holds it. */
  id: string | null;
  /** Its box is around its ink, around the ink that no other label has, as it is, or around the labels within it. */
  fit: "ink" | "rest" | "exact" | "content";
}

const GLYPHS: Part[] = ["Switch", "Check Box", "Radio Button", "Icon"];
/** As in training, an element that shows less of itself has no label. */
const MIN_VISIBLE = 0.35;

const boxOf = ({ left, top, right, bottom }: DOMRect): Box => [left, top, right, bottom];
const area = ([x0, y0, x1, y1]: Box): number => Math.max(x1 - x0, 0) * Math.max(y1 - y0, 0);
const common = (a: Box, b: Box): Box => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.min(a[2], b[2]),
  Math.min(a[3], b[3]),
];

function children(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  // Ionic replaces `childNodes` with one that leaves its own nodes out.
  const own = Reflect.get(Node.prototype, "childNodes", element.shadowRoot ?? element);
  return assigned.length > 0 ? assigned : [...own];
}

/** A button that is only words is a Text. */
function hasFace(style: CSSStyleDeclaration): boolean {
  const isClear = (colour: string): boolean => colour.endsWith(", 0)");
  return (
    !isClear(style.backgroundColor) ||
    (parseFloat(style.borderTopWidth) > 0 && !isClear(style.borderTopColor))
  );
}

/** Also gives the glyphs' elements, which are hidden to find their ink. */
export function labels(kit: Kit): [Label[], Element[]] {
  const found: Label[] = [];
  const glyphs: Element[] = [];
  const top = document.querySelector(".modal") ?? document.body;
  const covers = [...top.querySelectorAll(".cover")].map((element) => ({
    element,
    box: boxOf(element.getBoundingClientRect()),
  }));
  const is = (element: Element, part: Part): boolean =>
    [kit.parts[part], PLAIN_PARTS[part]].some((selector) => selector && element.matches(selector));

  function visit(node: Node, clip: Box, { on, id }: Pick<Label, "on" | "id">, above: typeof covers): void {
    const add = (name: Label["class"], rect: DOMRect, fit: Label["fit"]): void => {
      const box = common(boxOf(rect), clip);
      const hidden = Math.max(0, ...above.map((cover) => area(common(box, cover.box))));
      if (area(box) - hidden > MIN_VISIBLE * rect.width * rect.height)
        found.push({ class: name, box, on, id, fit });
    };
    if (node instanceof Text && node.data.trim() && !node.parentElement?.closest(".sentence")) {
      const range = document.createRange();
      range.selectNode(node);
      add("Text", range.getBoundingClientRect(), "ink");
    }
    if (!(node instanceof Element) || node.matches(".unlabelled, style")) return;
    const style = getComputedStyle(node);
    const rect = node.getBoundingClientRect();
    if (style.display === "none" || style.opacity === "0" || style.visibility === "hidden") return;
    if (node.hasAttribute("data-on")) on = node.getAttribute("data-on") === "true";
    id = node.getAttribute("data-id") ?? id;
    // Only what comes later in the page is drawn over this.
    above = above.slice(above.findIndex(({ element }) => element === node) + 1);

    if (node.matches(".tile")) return add("Icon", rect, "exact");
    const glyph = GLYPHS.find((part) => is(node, part));
    if (glyph) {
      glyphs.push(node);
      return add(glyph, rect, "ink");
    }
    if (node instanceof HTMLImageElement) add("Image", rect, "exact");
    if (node.matches(".captioned") && !node.querySelector(".face")) add("Button", rect, "content");
    if (is(node, "Others")) add("Others", rect, "exact");
    else if (is(node, "Button") && (hasFace(style) || node.matches(".q-btn"))) add("Button", rect, "exact");
    // A link is a Button, since the detector drops a Text that lies within another.
    if (node.matches("a.link")) add("Button", rect, "exact");
    if (node instanceof HTMLInputElement || node.matches(".sentence")) add("Text", rect, "rest");
    const inner =
      style.overflow === "visible" || style.display === "contents" ? clip : common(clip, boxOf(rect));
    children(node).forEach((child) => visit(child, inner, { on, id }, above));
  }

  visit(top, [0, 0, innerWidth, innerHeight], { on: null, id: null }, covers);
  return [found, glyphs];
}
