// Puts a random screen together from a kit's widgets.

import { hardSections } from "./hard";
import type { Theme, Toggle, Widgets } from "./kit";
import { avatar, disc, floating, line, map, SHADOW, withState } from "./pieces";
import {
  amount,
  between,
  chance,
  colour,
  icon,
  maybe,
  photo,
  pick,
  some,
  stock,
  times,
  value,
  words,
} from "./random";

const TOGGLES: Toggle[] = ["Switch", "Check Box", "Radio Button"];

function sections(kit: Widgets, { accent, isDark }: Theme): (() => string)[] {
  const toggle = (kind: Toggle): string => withState(kit, kind);
  const faint = (): string =>
    `<span class="${pick(["muted", "faint"])}" style="white-space:nowrap">${value()}</span>`;
  const tile = (): string =>
    line(`padding:5px;border-radius:7px;background:${colour()};color:#fff`, icon(undefined, 20));
  const list = (): string => {
    const kind = pick(TOGGLES);
    const none = (): string => "";
    const [start, end] = pick<[() => string, () => string]>([
      [
        pick([none, icon, avatar, tile]),
        pick([none, faint, faint, icon, () => icon("more"), () => icon("forward", 16)]),
      ],
      [
        pick([none, icon, avatar]),
        pick([faint, () => icon("more"), () => line("gap:18px", icon() + icon())]),
      ],
      [pick([none, icon]), () => toggle(kind)],
      [() => toggle(kind === "Switch" ? "Check Box" : kind), pick([none, faint, icon])],
      [pick([none, avatar]), () => kit.stepper(between(0, 12))],
    ]);
    const hasDetail = chance(0.4);
    return some(2, 6, () => kit.row(start(), words(1, 3), hasDetail ? words(2, 4) : "", end()));
  };
  const form = (): string =>
    some(1, 4, () =>
      kit.field(
        words(1, 2),
        maybe(0.4, () => pick([value(), words(1, 3)])),
      ),
    );
  const buttons = (): string =>
    line(
      "padding:8px 16px",
      some(
        1,
        3,
        () =>
          `<div class="grow" style="overflow:visible">${kit.button(maybe(0.2, () => `${icon(undefined, 18)}&nbsp;`) + words(1))}</div>`,
      ),
    );
  const chips = (): string =>
    `<div class="line scroll" style="padding:8px 16px">${some(2, 6, () => kit.chip(maybe(0.25, () => icon(undefined, 15)) + words(1) + maybe(0.25, () => icon(pick(["close", "down"]), 14))))}</div>`;
  const heading = (): string =>
    line(
      "padding:14px 16px 6px",
      `<b class="grow" style="font-size:${between(13, 26)}px">${words(1, 3)}</b>${pick(["", "", icon(), `<span style="color:${accent}">${words(1)}</span>`])}`,
    );
  const prose = (): string =>
    `<div class="${pick(["", "muted"])}" style="padding:8px 16px;white-space:normal">${words(5, 24)}</div>`;
  const balance = (): string =>
    `<div style="margin:10px 16px;padding:14px;border-radius:14px;text-align:${pick(["start", "center"])};${pick(["", `background:${accent};color:#fff`, `color:${colour()}`])}"><div class="small">${words(1, 2)}</div><div style="font-size:${between(26, 60)}px;font-weight:${pick([300, 400, 700, 800])}">${pick([amount, amount, value])()}</div></div>`;
  const toolbar = (): string => {
    const size = between(14, 26);
    return line(
      `padding:10px 16px;justify-content:${pick(["space-between", "space-around", "start", "end"])};gap:${between(12, 26)}px;opacity:${pick([1, 0.6, 0.45])}`,
      some(3, 8, () => icon(undefined, size)),
    );
  };
  const shortcuts = (): string => {
    const [side, isBare] = [between(40, 56), chance(0.4)];
    const one = (): string =>
      `<div class="captioned small">${isBare ? `<span style="color:${colour()}">${icon(undefined, 28)}</span>` : disc(side, `border-radius:${side / 3}px;background:${colour(isDark ? 25 : 88)}`)}<div>${words(1)}</div></div>`;
    return line("padding:10px 8px", some(3, 5, one));
  };
  const card = (width: string, height: number): string =>
    `<div style="flex:none;width:${width}"><div style="position:relative">${photo(`width:100%;height:${height}px;border-radius:${pick([0, 10, 16])}px`)}${maybe(0.7, floating)}</div>${line("padding:6px 2px", `<span class="grow">${words(1, 2)}</span>${maybe(0.5, () => icon(pick(["more", "favourite", "add"]), 18))}`)}${maybe(0.6, () => `<div class="muted small">${value()}</div>`)}</div>`;
  const cards = (): string => {
    const [width, height] = [pick(["100%", "47%", "47%", "62%"]), between(120, 220)];
    return `<div class="line scroll" style="padding:8px 16px;align-items:start;gap:12px">${some(2, 3, () => card(width, height))}</div>`;
  };
  const post = (): string =>
    kit.row(avatar(36), words(2), value(), icon("more")) +
    prose() +
    line(
      "padding:6px 16px;justify-content:space-between",
      some(
        3,
        4,
        () =>
          `<span class="line muted small" style="gap:5px">${icon(undefined, 18)}${maybe(0.7, () => String(between(1, 400)))}</span>`,
      ),
    );
  const table = (): string =>
    some(2, 5, () =>
      line(
        "padding:5px 16px",
        `<span class="grow">${words(1, 2)}</span>${some(1, 2, () => `<span style="width:26%;text-align:end">${faint()}</span>`)}`,
      ),
    );
  const keypad = (): string => {
    const [columns, size] = pick([
      [3, 26],
      [7, 14],
      [4, 22],
    ]) as [number, number];
    return `<div style="display:grid;grid-template-columns:repeat(${columns},1fr);text-align:center;font-size:${size}px;line-height:2.3">${some(2 * columns, 3 * columns, (at) => `<div>${at + 1}</div>`)}</div>`;
  };
  const tabs = (): string => kit.tabs(times(between(2, 5), () => words(1)));
  const search = (): string => kit.search(words(1, 3));
  const area = (): string => map(between(220, 520), isDark);
  return [
    list,
    list,
    list,
    list,
    list,
    form,
    form,
    form,
    buttons,
    buttons,
    chips,
    heading,
    heading,
    prose,
    balance,
    toolbar,
    shortcuts,
    cards,
    cards,
    post,
    table,
    keypad,
    tabs,
    search,
    area,
  ];
}

function bottomBar(kit: Widgets, { accent }: Theme): string {
  const size = between(20, 27);
  const tab = (hasCaption: boolean) => (at: number) =>
    `<div class="${hasCaption ? "captioned" : "grow"}" style="font-size:11px;text-align:center;color:${at === 0 ? accent : "#888"}">${icon(undefined, size)}<div>${hasCaption ? words(1) : ""}</div></div>`;
  const composer = (): string =>
    `${icon()}<div class="grow">${kit.search(words(1, 2))}</div>${icon(pick(["send", "microphone"]))}`;
  return line(
    "padding:6px 10px 12px;border-top:1px solid #8883",
    pick([
      () => some(3, 5, tab(true)),
      () => some(3, 5, tab(true)),
      () => some(3, 6, tab(false)),
      composer,
    ])(),
  );
}

/** A dialog, a sheet or a drawer over a scrim, or a menu with none. */
function overlay(kit: Widgets, theme: Theme): string {
  const rows = (): string => {
    const start = pick([() => "", icon]);
    return some(3, 6, () => kit.row(start(), words(1, 2), "", ""));
  };
  if (chance(0.25)) {
    return `<div class="surface cover" style="top:${between(40, 300)}px;right:12px;width:${between(170, 240)}px;border-radius:8px;${SHADOW}">${rows()}</div>`;
  }
  const title = line(
    "padding:16px",
    `<b class="grow" style="font-size:19px">${words(1, 3)}</b>${maybe(0.5, () => icon("close"))}`,
  );
  const answers = line(
    `padding:16px 22px;justify-content:end;gap:28px;font-weight:600;color:${theme.accent}`,
    some(1, 2, () => `<span>${words(1)}</span>`),
  );
  const content = (): string => pick(sections(kit, theme).slice(0, 14))();
  const [place, body] = pick([
    [
      `left:8%;right:8%;top:${between(15, 35)}%;border-radius:${between(4, 28)}px`,
      title + content() + answers,
    ],
    ["left:0;right:0;bottom:0;max-height:85%;border-radius:18px 18px 0 0", title + content() + content()],
    ["left:0;top:0;bottom:0;width:78%;padding-top:40px", title + rows() + rows()],
  ]) as [string, string];
  return `<div style="position:absolute;inset:0;z-index:900;background:rgb(0 0 0/${between(25, 65)}%)"></div><div class="surface modal" style="${place}">${body}</div>`;
}

export function screen(kit: Widgets, theme: Theme, isHard: boolean): string {
  const status = `<div class="line small unlabelled" style="height:${between(22, 40)}px;padding:0 18px;gap:4px"><span class="grow">${between(1, 12)}:${between(10, 59)}</span>${some(2, 4, () => icon(undefined, 14))}</div>`;
  const actions = some(0, 2, () => icon()) + maybe(0.45, () => icon("more"));
  const bar = kit.bar(
    maybe(0.85, () => words(1, 2)),
    maybe(0.85, () => icon(pick(["back", "back", "back", "menu", "close"]))),
    actions,
  );
  const all = [...sections(kit, theme), ...(isHard ? hardSections(kit, theme) : [])];
  const isCarded = chance(0.3);
  const body = some(2, 9, () => `<div ${isCarded ? 'class="card"' : ""}>${pick(all)()}</div>`);
  const wallpaper = maybe(
    0.05,
    () => `background:linear-gradient(#0007,#0007),url(${pick(stock.photos)}) center/cover;color:#fff`,
  );
  const action = `<div style="position:absolute;z-index:800;right:16px;bottom:${between(70, 100)}px">${disc(between(48, 60), `border-radius:${pick([16, 30])}px;background:${theme.accent};color:#fff;${SHADOW}`, pick(["add", "edit", undefined]))}</div>`;
  return `<div class="phone" style="${wallpaper}">${maybe(0.85, () => status)}${maybe(0.9, () => bar)}<div class="page">${body}</div>${maybe(0.55, () => bottomBar(kit, theme))}${maybe(0.25, () => action)}${maybe(0.2, () => overlay(kit, theme))}</div>`;
}
