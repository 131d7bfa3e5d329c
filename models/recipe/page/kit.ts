// What a UI kit must offer, and a kit of plain CSS that stands for apps with a look of their own.

import { between, chance, icon, maybe, pick, words } from "./random";

export type Toggle = "Switch" | "Check Box" | "Radio Button";
export type Part = Toggle | "Icon" | "Button" | "Others";

export interface Theme {
  isDark: boolean;
  accent: string;
}

/** Each gives HTML. */
export interface Widgets {
  bar(title: string, start: string, end: string): string;
  button(text: string): string;
  field(label: string, value: string): string;
  search(hint: string): string;
  toggle(kind: Toggle, on: boolean): string;
  row(start: string, title: string, detail: string, end: string): string;
  tabs(names: string[]): string;
  stepper(count: number): string;
  chip(text: string): string;
}

export interface Kit {
  /** Scripts and style sheets, from `node_modules`. */
  files: string[];
  /** The global that holds its Vue plug-in, if it is one. */
  vue?: string;
  /** A CSS selector for the elements of each class, which also looks into shadow roots. */
  parts: Partial<Record<Part, string>>;
  /** Sets the theme, and gives the widgets that it has. */
  style(theme: Theme): Partial<Widgets>;
}

export function plain({ accent }: Theme): Widgets {
  const radius = pick([0, 4, 8, 12, 16, 28]);
  const height = between(34, 56);
  const tint = `background:color-mix(in srgb, currentColor ${between(5, 14)}%, transparent)`;
  const outline = `border:1px solid color-mix(in srgb, currentColor ${between(15, 55)}%, transparent)`;
  const edge = pick([tint, outline, "border-bottom:1px solid #8888", "border-bottom:1px solid #8886"]);
  const isLine = edge.startsWith("border-bottom");
  const face = (): string =>
    pick([`background:${accent};color:#fff`, tint, outline, `border:1.5px solid ${accent};color:${accent}`]);
  const chipFace = pick([tint, outline]);
  const hasCaptions = chance(0.5);
  const pad = between(8, 16);
  const box = (style: string, content: string): string =>
    `<div class="line field" style="height:${height}px;padding:0 12px;border-radius:${radius}px;${style}">${content}</div>`;
  return {
    bar: (title, start, end) =>
      `<div class="line" style="height:56px;padding:0 14px;gap:20px">${start}<b class="grow" style="font-size:${between(16, 22)}px;text-align:${pick(["start", "center"])}">${title}</b>${end}</div>`,
    button: (text) =>
      `<div class="line face" style="justify-content:center;height:${height}px;padding:0 18px;font-weight:600;border-radius:${radius}px;${face()}">${text}</div>`,
    field: (label, value) =>
      `<div style="padding:8px 16px">${hasCaptions ? `<div class="muted small">${label}</div>` : ""}${box(
        isLine ? `${edge};border-radius:0;padding:0 2px;height:34px` : edge,
        `<span class="grow ${value ? "" : "faint"}">${value || (hasCaptions ? maybe(0.3, () => words(1, 3)) : label)}</span>${maybe(0.25, icon)}`,
      )}</div>`,
    search: (hint) =>
      `<div style="padding:8px 16px">${box(pick([tint, outline]), `${icon(pick(["search", "search", "menu", "back"]))}<span class="grow muted">${hint}</span>${maybe(0.5, () => icon(pick(["microphone", "close", "filter", "camera", "more"])))}`)}</div>`,
    toggle: (kind, on) =>
      kind === "Switch"
        ? `<div class="switch" style="flex:none;width:48px;height:28px;border-radius:14px;background:${on ? accent : "#8886"}"><div style="width:22px;height:22px;margin:3px 0 0 ${on ? 23 : 3}px;border-radius:50%;background:#fff"></div></div>`
        : `<input type="${kind === "Check Box" ? "checkbox" : "radio"}" class="native" ${on ? "checked" : ""} style="flex:none;width:20px;height:20px;accent-color:${accent}">`,
    row: (start, title, detail, end) =>
      `<div class="line" style="gap:14px;padding:${pad}px 16px">${start}<div class="grow"><div>${title}</div><div class="muted small">${detail}</div></div>${end}</div>`,
    tabs: (names) =>
      `<div class="line scroll" style="justify-content:space-around;gap:18px;padding:0 12px">${names.map((name, at) => `<div style="padding:11px 2px;${at === 0 ? `font-weight:700;border-bottom:2px solid ${accent}` : "opacity:.6"}">${name}</div>`).join("")}</div>`,
    stepper: (count) => {
      const style = pick([tint, outline, `color:${accent}`]);
      const end = (name: string): string =>
        `<div class="line face" style="padding:5px 7px;border-radius:${radius}px;${style}">${icon(name, 18)}</div>`;
      return `<div class="line" style="flex:none;gap:14px">${end("remove")}<span>${count}</span>${end("add")}</div>`;
    },
    chip: (text) =>
      `<div class="line face small" style="flex:none;padding:7px 12px;gap:5px;border-radius:${Math.max(radius, 6)}px;${chipFace}">${text}</div>`,
  };
}

export const PLAIN_PARTS: Record<Part, string> = {
  Icon: "svg",
  Button: ".face",
  Others: ".line.field",
  Switch: "div.switch[style]",
  "Check Box": ".native[type=checkbox]",
  "Radio Button": ".native[type=radio]",
};
