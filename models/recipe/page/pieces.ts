// Parts of a screen that no kit has.

import type { Toggle, Widgets } from "./kit";
import { between, chance, colour, icon, maybe, photo, pick, some, times, words } from "./random";

export const SHADOW = "box-shadow:0 1px 5px #0005";

export const avatar = (side = between(32, 56)): string =>
  photo(`width:${side}px;height:${side}px;border-radius:${pick(["50%", "8px"])}`);
export const line = (style: string, content: string): string =>
  `<div class="line" style="${style}">${content}</div>`;

/** A round or square button with only an icon. */
export function disc(side: number, look: string, name?: string): string {
  return `<div class="line face cover" style="flex:none;justify-content:center;width:${side}px;height:${side}px;${look}">${icon(name, Math.round(side * 0.5))}</div>`;
}

/** Buttons that float on a picture or a map. */
export function floating(): string {
  const side = between(28, 48);
  const face = pick([
    `background:#fff;color:#333;${SHADOW}`,
    "background:#0008;color:#fff",
    "background:#fffc;color:#111",
    "",
  ]);
  const one = (): string =>
    face
      ? disc(side, `${face};border-radius:${side / 2}px`)
      : `<div style="color:#fff;filter:drop-shadow(0 0 2px #000)">${icon()}</div>`;
  const corners = [
    "top:10px;left:10px",
    "top:10px;right:10px",
    "bottom:10px;right:10px;flex-direction:column",
  ];
  return corners
    .map((corner) => maybe(0.65, () => line(`position:absolute;${corner}`, some(1, 2, one))))
    .join("");
}

export function map(height: number, isDark: boolean): string {
  const point = (): string => `${between(-100, 500)} ${between(-100, height + 100)}`;
  const [land, road] = isDark ? ["#242f3e", "#46566c"] : [pick(["#eceae4", "#f1f3f4", "#e5e9dc"]), "#fff"];
  const areas = some(
    3,
    9,
    () =>
      `<path d='M${times(4, point).join("L")}Z' fill='${pick(["#a8d8b0", "#9cc8ee", "#d8d2c8"])}' opacity='${isDark ? 0.15 : 0.6}'/>`,
  );
  const roads = some(
    15,
    40,
    () =>
      `<path d='M${point()}Q${point()} ${point()}' fill='none' stroke='${chance(0.1) ? "#f5ce62" : road}' stroke-width='${between(1, 6)}'/>`,
  );
  const picture = encodeURIComponent(
    `<svg xmlns='http://www.w3.org/2000/svg' width='430' height='${height}'>${areas}${roads}</svg>`,
  ).replaceAll("'", "%27");
  const places = some(
    1,
    5,
    (at) =>
      `<div class="muted small" style="position:absolute;left:${between(15, 55)}%;top:${20 + 15 * at}%">${maybe(0.6, () => `<span style="color:${colour()}">${icon("location")}</span>`)} ${words(1)}</div>`,
  );
  return `<div style="position:relative;height:${height}px;background:${land} url('data:image/svg+xml,${picture}')">${places}${floating()}</div>`;
}

export function withState(kit: Widgets, kind: Toggle): string {
  const on = chance(0.45);
  return `<span data-on="${on}" style="display:contents">${kit.toggle(kind, on)}</span>`;
}
