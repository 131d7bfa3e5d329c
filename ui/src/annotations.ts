// What accepting, changing and rejecting do to a frame's boxes. A box of the detector's that the user
// overrules stays as rejected, which teaches that it was false and keeps it from being proposed again.

import type { Annotation } from "./bindings";
import { iou } from "./geometry";

export function rejected(all: Annotation[], target: Annotation): Annotation[] {
  const others = all.filter((each) => each !== target);
  return target.standing === "corrected" ? others : [...others, { ...target, standing: "rejected" }];
}

export function changed(all: Annotation[], target: Annotation, now: Annotation): Annotation[] {
  return [...rejected(all, target), now];
}

/** `target` is one of the boxes, or a suggestion to add a box or to take one away. */
export function accepted(all: Annotation[], target: Annotation): Annotation[] {
  if (all.includes(target))
    return all.map((each) =>
      each === target && each.standing === "proposed" ? { ...each, standing: "accepted" } : each,
    );
  const isFalse = (each: Annotation): boolean =>
    each.standing === "proposed" &&
    iou(each.box, target.box) > (each.class === target.class ? 0.45 : 0.6) &&
    (target.standing !== "rejected" || each.class === target.class);
  const cleared = all.filter(isFalse).reduce(rejected, all);
  return target.standing === "rejected" ? cleared : [...cleared, target];
}
