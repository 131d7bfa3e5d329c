// Hard examples: the kinds of control that a model still misses after the usual sections.

import type { Theme, Widgets } from "./kit";
import { disc, line, SHADOW, withState } from "./pieces";
import { between, chance, colour, icon, maybe, photo, pick, some, stock, value, words } from "./random";

export function hardSections(kit: Widgets, { accent, isDark }: Theme): (() => string)[] {
  const linkColour = pick([accent, colour(isDark ? 75 : 40), isDark ? "#b4c5ff" : "#1a5fb4"]);
  const linkStyle = `color:${linkColour};${pick(["", "", "font-weight:600", "text-decoration:underline"])}`;
  const link = (): string => `<a class="link" style="${linkStyle}">${words(1, 2)}</a>`;
  const sentence = (style: string, content: string): string =>
    `<div class="sentence" style="padding:8px 16px;white-space:normal;${style}">${content}</div>`;
  const prose = (): string =>
    sentence(
      `font-size:${between(11, 16)}px`,
      some(1, 3, () => `${words(2, 9)} ${link()} `) + maybe(0.7, () => words(1, 6)),
    );
  const prompt = (): string =>
    sentence("text-align:center", `${words(2, 4)}${pick(["?", "?", ""])} ${link()}`);
  const inlineToggles = (): string => {
    const kind = pick(["Check Box", "Radio Button"] as const);
    const one = (): string =>
      `<span style="display:inline-flex;vertical-align:middle;margin:0 ${between(0, 3)}px">${withState(kit, kind)}</span>`;
    return sentence("", maybe(0.6, () => words(1, 6)) + some(1, 2, () => `${one()} ${words(3, 10)}`));
  };
  const overProse = (): string =>
    `<div style="position:relative">${sentence("", words(25, 45))}<div style="position:absolute;top:${between(5, 40)}px;left:${between(5, 80)}%">${disc(between(40, 58), `border-radius:${pick([16, 30])}px;background:${accent};color:#fff;${SHADOW}`)}</div></div>`;

  const steppers = (): string => {
    const [height, radius] = [between(26, 44), pick([0, 4, 8, 22])];
    const ends = pick([
      `color:${accent}`,
      `background:${accent};color:#fff`,
      `background:${colour(82)};color:#222`,
    ]);
    const edge = `border:${between(1, 2)}px solid ${pick([accent, "#888"])}`;
    const middle = pick(["", `color:${accent}`]) + pick(["", `;${edge};border-width:0 1px`]);
    const cell = (style: string, content: string): string =>
      line(`justify-content:center;width:${height + 8}px;height:${height}px;${style}`, content);
    const one = (): string =>
      line(
        `gap:0;overflow:hidden;border-radius:${radius}px;${edge}`,
        cell(ends, icon("remove", 18)) +
          cell(middle, String(pick([0, 1, between(0, 12)]))) +
          cell(ends, icon("add", 18)),
      );
    return some(1, 3, () =>
      line("padding:6px 16px;justify-content:space-between", pick([one, value])() + one()),
    );
  };
  const bareFields = (): string => {
    const rule = `border-bottom:${between(1, 2)}px solid ${pick([accent, "#8888", "#888"])}`;
    const caret = maybe(0.4, () => `<i style="height:20px;border-left:2px solid ${accent}"></i>`);
    const field = `<div class="line field" style="flex:none;height:${between(26, 40)}px;width:${pick([25, 50, 100, 100])}%;${rule}">${caret}</div>`;
    return `<div style="padding:8px 16px">${some(1, 3, () => `<div class="small" style="margin-top:8px">${words(1, 3)}</div>${field}`)}</div>`;
  };

  const ground = (): string =>
    pick([
      `background:linear-gradient(#0005,#0005),url(${pick(stock.photos)}) center/cover;color:#fff`,
      `background:linear-gradient(${colour()},${colour()});color:#fff`,
      `background:${colour(between(20, 55))};color:#fff`,
    ]);
  const closeTabs = (): string => {
    const tabs = some(3, 6, () => `<span style="opacity:${pick([1, 0.75, 0.6])}">${words(1)}</span>`);
    const style = `padding:12px 14px ${between(12, 90)}px;gap:${between(12, 22)}px;overflow:hidden;font-weight:${pick([400, 600])}`;
    return line(`${style};${chance(0.7) ? ground() : ""}`, maybe(0.5, icon) + tabs + maybe(0.5, icon));
  };
  const launcher = (): string => {
    const [side, hasNames] = [between(44, 60), chance(0.5)];
    const shape = `width:${side}px;height:${side}px;border-radius:${pick([12, 16, 30])}px`;
    const tile = (): string =>
      `<div class="line tile" style="justify-content:center;${shape};${pick([`background:linear-gradient(${colour(65)},${colour()})`, `background:#fff;color:${colour()}`])}">${icon(undefined, Math.round(side * 0.6))}</div>`;
    const one = (): string =>
      `<div class="line small" style="flex-direction:column;gap:4px">${chance(0.15) ? photo(shape) : tile()}${hasNames ? `<div>${words(1)}</div>` : ""}</div>`;
    return `<div style="${ground()}">${some(1, 2, () => line("padding:14px;justify-content:space-around", some(3, 4, one)))}</div>`;
  };
  const tiles = (): string => {
    const one = (): string =>
      `<div class="line" style="padding:${between(8, 40)}px 2px 8px 10px;border-radius:3px;${ground()}"><span class="grow">${words(1)}</span>${icon(pick(["more", "more", undefined]), between(14, 22))}</div>`;
    return `<div style="display:grid;grid-template-columns:repeat(2,minmax(0,1fr));gap:6px;padding:6px">${some(2, 6, one)}</div>`;
  };
  const trailingIcons = (): string => {
    const small = (name?: string): string => icon(name, between(11, 17));
    const one = (): string =>
      line(
        `gap:${between(1, 6)}px`,
        chance(0.35)
          ? small("back") + words(1)
          : words(1) + small(pick(["forward", "forward", "down", undefined])),
      );
    return line(`padding:12px 16px;justify-content:space-between;${maybe(0.5, ground)}`, some(2, 3, one));
  };
  const each = [
    prose,
    prompt,
    inlineToggles,
    overProse,
    steppers,
    bareFields,
    closeTabs,
    launcher,
    tiles,
    trailingIcons,
  ];
  return [...each, ...each, prose, prompt];
}
