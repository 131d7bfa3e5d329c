import type { Failure, DetectorMistake, MistakeKind, Judgement, Reason, SceneElement } from "./bindings";

/** Messages come as the command line prints them, after "error: ". */
export function sentence(message: string): string {
  const capitalised = message.replace(
    /^(?!adb)[a-z]+ /,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );
  return /[.?!]"?$/.test(capitalised) ? capitalised : `${capitalised}.`;
}

export const codeOf = (failure: unknown): string | undefined => (failure as Partial<Failure> | null)?.code;

export function explain(failure: unknown): string {
  return sentence((failure as Partial<Failure> | null)?.message ?? String(failure));
}

export const percent = (score: number): string => `${Math.round(score * 100)}%`;
export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const fileName = (path: string): string => path.split(/[\\/]/).pop() ?? path;
export const CONTROL = navigator.userAgent.includes("Mac OS") ? "⌘" : "Ctrl";

export const stateOf = ({ on }: SceneElement): "on" | "off" | undefined =>
  on === null ? undefined : on ? "on" : "off";

/** Files and JSON keep the name that the detector was trained with. */
export const className = (name: string): string => (name === "Others" ? "Text field" : name);

/** Its state, or its icon's name. */
export const detailOf = (element: SceneElement): string | null => stateOf(element) ?? element.icon;

export function describeElement(element: SceneElement): string {
  const detail = detailOf(element);
  return detail ? `${className(element.class)}, ${detail}` : className(element.class);
}

export const REASONS: Record<Reason, string> = {
  flagged: "You flagged it",
  click: "A click hit no box",
  replay: "Found only by its look",
  hierarchy: "Clickable, with no box",
  flicker: "A box flickers",
  unsure: "A box is unsure",
  imported: "Imported",
};

export const MISTAKES: Record<MistakeKind, { name: string; colour: string }> = {
  missed: { name: "Missed", colour: "#ff6b5e" },
  extra: { name: "Extra", colour: "#56b4e9" },
  wrong_class: { name: "Wrong class", colour: "#f0e442" },
};

export const describeMistake = (mistake: DetectorMistake): string =>
  mistake.found
    ? `${className(mistake.class)}, not ${className(mistake.found)}`
    : `${MISTAKES[mistake.kind].name} ${className(mistake.class)}`;

export const JUDGEMENTS: Record<Judgement, string> = {
  better: "Better",
  worse: "Worse",
  unclear: "No clear difference",
  too_few_frames: "Too few frames to tell",
};

/** A step with no index is one of those before or after the test. */
export const stepName = (index: number | null): string =>
  index === null ? "A step before or after" : `Step ${index + 1}`;
