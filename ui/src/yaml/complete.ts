// What can be typed at a place in a flow.

import type { Term, Vocabulary } from "../bindings";

export interface Offer {
  label: string;
  /** What is inserted. */
  apply: string;
  detail?: string;
}

export interface Names {
  /** The texts on the phone's screen. */
  texts: string[];
  apps: string[];
  tests: string[];
}

const APP_KEYS = ["app", "launch", "stop", "clear_data"];

/** `before` is all the text up to the cursor. Also returns how many of its last characters an offer replaces. */
export function complete(before: string, words: Vocabulary, names: Names): [Offer[], number] {
  const lines = before.split("\n");
  const line = lines.pop() ?? "";
  const [, key, value] = /(\w+): +([^,{}:]*)$/.exec(line) ?? [];
  if (key !== undefined && value !== undefined) return [valuesOf(key, words, names), value.length];
  const typed = /\w*$/.exec(line)?.[0] ?? "";
  const keys = keysAfter(line.slice(0, line.length - typed.length), lines, words);
  const offer = ({ name, about, kind }: Term): Offer => ({
    label: name,
    apply: kind === "nothing" ? name : `${name}: `,
    detail: about,
  });
  return [keys.map(offer), typed.length];
}

function keysAfter(start: string, above: string[], words: Vocabulary): Term[] {
  const opener = /(\w+): *\{[^{}]*$/.exec(start.replace(/\{[^{}]*\}/g, "x"))?.[1];
  if (opener) return keysIn(opener, words);
  if (/^ *- +$/.test(start)) return words.steps.map(([verb]) => verb);
  if (start.trim() !== "") return [];
  if (start === "") return above.some((line) => /^\w+:/.test(line)) ? words.header : [];
  const parent = above.findLast((line) => /\S/.test(line) && line.search(/\S/) < start.length) ?? "";
  const [, dash = "", key = ""] = /^( *-? *)(\w+)/.exec(parent) ?? [];
  if (dash.length < start.length) return keysIn(key, words);
  return [...(words.steps.find(([verb]) => verb.name === key)?.[1] ?? []), ...words.for_any_step];
}

function keysIn(key: string, words: Vocabulary): Term[] {
  const kind = termOf(key, words)?.kind ?? "";
  return kind === "condition" ? words.condition : kind.startsWith("target") ? words.target : [];
}

function termOf(key: string, words: Vocabulary): Term | undefined {
  const { steps, target, condition, for_any_step, header } = words;
  return [...steps.flat(2), ...target, ...condition, ...for_any_step, ...header].find(
    ({ name }) => name === key,
  );
}

function valuesOf(key: string, words: Vocabulary, names: Names): Offer[] {
  const term = termOf(key, words);
  const isSought = term?.kind.startsWith("target") || key === "text" || key === "contains";
  if (isSought) return names.texts.map((text) => ({ label: text, apply: quoted(text) }));
  const values = APP_KEYS.includes(key) ? names.apps : key === "run" ? names.tests : (term?.values ?? []);
  return values.map((value) => ({ label: value, apply: key === "run" ? quoted(value) : value }));
}

/** So that it is neither YAML's syntax nor a variable. */
export function quoted(text: string): string {
  const isPlain = /^\p{L}[\p{L}\p{N} ]*$/u.test(text) && !/^(true|false|null)$/i.test(text);
  return isPlain ? text : JSON.stringify(text.split("${").join("$${"));
}
