// One page of a synthetic app, in any of its versions. What stays the same from one to another keeps its `data-id`.

import type { Theme, Toggle, Widgets } from "./kit";
import { disc, line, SHADOW } from "./pieces";
import { between, chance, colour, pick, seeded, setLanguage, stock, times, value, words } from "./random";

export interface Version {
  app: number;
  /** Seeds what is different in it. The first version has 0, and no differences. */
  edition: number;
  /** The share of rows, controls and sections that are removed, and as many that are replaced. */
  churn: number;
  isShuffled: boolean;
  hasNewIcons: boolean;
  /** Only its bars and one button are the same. */
  isAnotherPage: boolean;
  hasDialog: boolean;
  /** In CSS pixels. */
  scroll: number;
}

const LANGUAGES = ["en_US", "en_US", "en_US", "en_US", "de_DE", "fr_FR", "zh_CN", "pl_PL"];
const ACTIONS = [
  "more",
  "delete",
  "edit",
  "add",
  "favourite",
  "forward",
  "close",
  "share",
  "info",
  "download",
];

const NOTHING = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";

let version: Version;
let kit: Widgets;

/** A choice that differs from one version to the next. */
const edited = <T>(id: string, make: () => T): T => seeded(`${id}@${version.edition}`, make);
const mark = (id: string, html: string): string =>
  `<span data-id="${id}" style="display:contents">${html}</span>`;

/** Makes one part from its id alone. A later version may lack it, or have another in its place. */
function part(id: string, make: (id: string) => string, churn = version.churn): string {
  const fate = edited(id, () => between(0, 999) / 1000);
  if (fate < churn) return "";
  const own = fate < 2 * churn ? `${id}~${version.edition}` : id;
  return seeded(own, () => make(own));
}

function parts(id: string, count: number, make: (id: string) => string, churn = version.churn): string[] {
  const order = times(count, (at) => `${id}.${at}`);
  const rank = (own: string): number => edited(`${own} rank`, () => between(0, 999));
  if (version.isShuffled && edited(`${id} shuffle`, () => chance(0.5)))
    order.sort((a, b) => rank(a) - rank(b));
  return order.map((own) => part(own, make, churn)).filter(Boolean);
}

/** Alike wherever it has the same `look`. Without a name, it is one that no classifier knows. */
function glyph(look: string, name: string | undefined, size = 22): string {
  const choose = (): string => pick(name ? (stock.named[name] ?? []) : stock.icons);
  const svg = name && version.hasNewIcons ? edited(look, choose) : seeded(look, choose);
  return svg.replace("<svg", `<svg width="${size}" height="${size}" style="flex:none;vertical-align:middle"`);
}

const anyName = (): string | undefined => (chance(0.65) ? pick(Object.keys(stock.named)) : undefined);
/** One that replaces another is known by its name, so that the same icon keeps its id. */
function anyIcon(id: string): string {
  const name = anyName();
  return mark(name ? `${id.replace(/\.[^.]*$/, "")}.${name}` : id, glyph(id, name));
}

const text = (id: string, least = 1, most = 3): string =>
  mark(
    id,
    seeded(id, () => words(least, most)),
  );
const picture = (id: string, style: string): string =>
  mark(
    id,
    `<img src="${seeded(id, () => pick(stock.photos))}" style="display:block;flex:none;object-fit:cover;${style}">`,
  );
const amount = (id: string): string =>
  mark(`${id}.value`, edited(id, () => chance(0.3)) ? seeded(id, value) : edited(`${id} new`, value));
const toggle = (id: string, kind: Toggle): string =>
  mark(
    id,
    kit.toggle(
      kind,
      edited(id, () => chance(0.45)),
    ),
  );
const button = (id: string, label: string): string =>
  mark(
    id,
    seeded(label, () => kit.button(label)),
  );
/** Only the control may be gone, while its row stays. */
const unlessGone = (id: string, html: string): string =>
  edited(`${id} gone`, () => chance(version.churn)) ? "" : html;

function list(id: string): string {
  const [kind, action, label] = [
    pick<Toggle>(["Switch", "Check Box", "Radio Button"]),
    pick(ACTIONS),
    words(1),
  ];
  const none = (): string => "";
  const ownIcon = (row: string): string => mark(`${row}.icon`, glyph(row, seeded(`${row} name`, anyName)));
  const avatar = (row: string): string => picture(`${row}.photo`, "width:40px;height:40px;border-radius:50%");
  const actionIcon = (row: string): string => mark(`${row}.action`, glyph(id, action));
  const stepper = (row: string): string =>
    line(
      "gap:14px",
      `${mark(`${row}.less`, glyph(`${id}-`, "remove", 18))}<span>2</span>${mark(`${row}.more`, glyph(`${id}+`, "add", 18))}`,
    );
  const control = (row: string): string => toggle(`${row}.toggle`, kind);
  const [start, end] = pick<[(row: string) => string, (row: string) => string]>([
    [pick([none, ownIcon, avatar]), pick([none, amount, actionIcon])],
    [pick([none, ownIcon, avatar]), pick([actionIcon, stepper, (row) => button(`${row}.button`, label)])],
    [pick([none, ownIcon]), control],
    [kind === "Switch" ? none : control, pick([none, amount])],
  ]);
  const hasDetail = chance(0.35);
  const row = (own: string): string =>
    kit.row(
      start(own),
      text(`${own}.title`),
      hasDetail ? edited(own, () => words(1, 4)) : "",
      unlessGone(own, end(own)),
    );
  return parts(id, between(1, 6), row).join("");
}

function form(id: string): string {
  const field = (own: string): string => {
    const label = words(1, 2);
    const entry = edited(own, () => (chance(0.35) ? pick([value(), words(1, 3)]) : ""));
    return mark(`${own}.field`, kit.field(label, entry));
  };
  return parts(id, between(1, 4), field).join("");
}

function cards(id: string): string {
  const [columns, label, hasPhoto, border] = [
    pick([1, 2]),
    words(1),
    chance(0.6),
    pick(["1px solid #8886", "0"]),
  ];
  const isBeside = chance(0.5) && columns === 1;
  const card = (own: string): string => {
    const action = unlessGone(own, `<div style="width:fit-content">${button(`${own}.button`, label)}</div>`);
    const title = `<b class="grow">${text(`${own}.title`, 1, 1)}</b>`;
    const body = isBeside
      ? line("", title + action)
      : `${title}<div class="muted small">${amount(own)}</div>${action}`;
    return `<div style="min-width:0;padding:8px;border-radius:10px;border:${border}">${hasPhoto ? picture(`${own}.photo`, "width:100%;height:90px") : ""}${body}</div>`;
  };
  const all = parts(id, between(2, 4), card).join("");
  return `<div style="display:grid;gap:12px;padding:8px 12px;grid-template-columns:repeat(${columns},1fr)">${all}</div>`;
}

function table(id: string): string {
  const columns = between(1, 2);
  const cell = (own: string): string =>
    `<span style="width:26%;text-align:end">${unlessGone(own, amount(own))}</span>`;
  const row = (own: string): string =>
    line(
      "padding:6px 16px",
      `<span class="grow">${text(`${own}.title`, 1, 2)}</span>${times(columns, (at) => cell(`${own}.${at}`)).join("")}`,
    );
  return parts(id, between(1, 4), row).join("");
}

const across = (style: string, all: string[]): string => line(`padding:10px 16px;${style}`, all.join(""));

/** Sections that differ in little but their headings. */
function twins(id: string): string {
  const [labels, kind, hasHeadings] = [times(between(2, 3), () => words(1)), between(0, 3), chance(0.8)];
  const one = (own: string, label: string, at: number): string => {
    const item = `${own}.${at}`;
    if (kind === 0)
      return kit.row("", mark(item, label), "", unlessGone(item, toggle(`${item}.toggle`, "Check Box")));
    if (kind === 1) return mark(item, glyph(`${id}.${at}`, undefined));
    return `<div class="grow" style="overflow:visible">${button(item, kind === 2 ? label : (labels[Math.max(at - 1, 0)] as string))}</div>`;
  };
  const section = (own: string): string => {
    const all = labels.map((label, at) => one(own, label, at));
    const heading = hasHeadings ? across("", [`<b>${text(`${own}.title`, 1, 2)}</b>`]) : "";
    return heading + (kind === 0 ? all.join("") : across("gap:18px", all));
  };
  // Without headings, nothing would tell that one of them has gone.
  return hasHeadings ? parts(id, between(2, 3), section).join("") : section(id);
}

const SECTIONS: ((id: string) => string)[] = [
  list,
  list,
  list,
  list,
  form,
  form,
  cards,
  table,
  twins,
  twins,
  twins,
  (id) =>
    across(
      "",
      parts(
        id,
        between(1, 3),
        (own) => `<div class="grow" style="overflow:visible">${button(own, words(1))}</div>`,
      ),
    ),
  (id) =>
    across(
      "overflow:hidden",
      parts(id, between(2, 4), (own) => mark(own, kit.chip(words(1)))),
    ),
  (id) =>
    across(
      `gap:22px;justify-content:${pick(["space-between", "start", "end"])}`,
      parts(id, between(2, 5), anyIcon),
    ),
  (id) =>
    across(
      "justify-content:space-around",
      parts(
        id,
        between(2, 3),
        (own) =>
          `<div style="text-align:center"><b>${amount(own)}</b><div class="muted small">${text(`${own}.title`, 1, 1)}</div></div>`,
      ),
    ),
  (id) =>
    across(
      "gap:16px",
      parts(id, between(2, 5), (own) =>
        mark(own, `<svg width="36" height="36"><circle cx="18" cy="18" r="18" fill="${colour()}"/></svg>`),
      ),
    ),
  (id) =>
    across("", [
      `<b class="grow" style="font-size:20px">${text(`${id}.title`)}</b>`,
      unlessGone(
        id,
        mark(
          `${id}.all`,
          `<span style="color:#3a7bf0">${seeded(`${version.app} all`, () => words(1))}</span>`,
        ),
      ),
    ]),
  (id) =>
    `<div style="padding:8px 16px;white-space:normal">${words(2, 12)} ${part(`${id}.link`, (own) => `<a style="color:#3a7bf0">${text(own, 1, 2)}</a>`)} ${words(0, 8)}</div>`,
  (id) =>
    `<div class="small" style="padding:8px 16px">${text(`${id}.title`)}${part(`${id}.area`, (own) => mark(own, chance(0.6) ? `<img src="${NOTHING}" style="display:block;width:100%;height:150px">` : `<img src="${pick(stock.photos)}" style="display:block;width:100%;height:380px">`))}</div>`,
  (id) => `<div style="padding:8px 16px">${picture(id, "width:100%;height:130px;border-radius:10px")}</div>`,
];

/** Its title and one of its answers have the words of the button that opens it. */
function dialog(id: string, opener: string, { accent }: Theme): string {
  const answers = line(
    `padding:16px 22px;justify-content:end;gap:28px;font-weight:600;color:${accent}`,
    `<span>${text(`${id}.no`, 1, 1)}</span><span>${mark(`${id}.yes`, opener)}</span>`,
  );
  const content = `<div style="padding:16px"><b>${mark(`${id}.title`, chance(0.4) ? opener : words(2))}</b><div class="muted">${words(2, 4)}</div></div>`;
  return `<div style="position:absolute;inset:0;z-index:900;background:#0007"></div><div class="surface cover" style="left:10%;right:10%;top:35%;border-radius:16px">${content}${answers}</div>`;
}

export function app(widgets: Widgets, theme: Theme, given: Version): string {
  [kit, version] = [widgets, given];
  return seeded(`app ${version.app}`, () => {
    setLanguage(pick(LANGUAGES));
    const id = `${version.app}`;
    const page = version.isAnotherPage ? `${id}/${version.edition}` : id;
    const [opener, count, start, hasTabs, hasAction] = [
      words(1),
      between(3, 7),
      pick(["back", "back", "menu", "close"]),
      chance(0.45),
      chance(0.25),
    ];
    const main = across("", [
      `<div class="grow" style="overflow:visible">${unlessGone(id, button(`${id}.main`, opener))}</div>`,
    ]);
    const sections = parts(`${page}.page`, count, (own) => pick(SECTIONS)(own), version.churn / 2);
    sections.splice(
      seeded(`${page} main`, () => between(0, count)),
      0,
      main,
    );
    const actions = parts(
      `${page}.actions`,
      seeded(`${page} actions`, () => between(0, 2)),
      anyIcon,
    ).join("");
    const title = seeded(`${page} title`, () =>
      page === id && chance(0.15) ? mark(`${page}.title`, opener) : text(`${page}.title`, 1, 2),
    );
    const bar = seeded(`${id} bar`, () =>
      kit.bar(title, unlessGone(`${id}.start`, mark(`${id}.start`, glyph(`${id}.start`, start))), actions),
    );
    const tab = (own: string): string =>
      `<div class="captioned" data-id="${own}" style="font-size:11px;color:${edited(own, () => chance(0.3)) ? theme.accent : "#888"}">${glyph(own, anyName())}<div>${seeded(`${id} captions`, () => chance(0.7)) ? words(1) : ""}</div></div>`;
    const tabs = hasTabs
      ? line(
          "padding:6px 10px 12px;border-top:1px solid #8883",
          parts(`${id}.tabs`, 4, tab, version.churn / 2).join(""),
        )
      : "";
    const floating = (own: string): string =>
      `<div data-id="${own}" style="position:absolute;z-index:800;right:16px;bottom:80px">${disc(56, `border-radius:28px;background:${theme.accent};color:#fff;${SHADOW}`, own.includes("~") ? "send" : pick(["add", "edit"]))}</div>`;
    const prose = `<div style="padding:8px 16px;white-space:normal">${words(300)}</div>`;
    const corners = [
      "top:90px;left:12px",
      "top:90px;right:12px",
      "bottom:20px;left:12px",
      "bottom:20px;right:12px",
    ];
    const corner = (place: string, at: number): string =>
      unlessGone(
        `${id}.${at}`,
        `<div data-id="${id}.corner.${at}" style="position:absolute;${place}">${disc(56, `border-radius:16px;background:${theme.accent};color:#fff`, "add").replace(/<svg.*<\/svg>/s, glyph(`${id}.corner`, "add", 26))}</div>`,
      );
    if (chance(0.04) && page === id)
      return `<div class="phone">${bar}${prose}${corners.map(corner).join("")}</div>`;
    const body = `<div class="page"><div style="margin-top:${-version.scroll}px">${sections.join("")}</div></div>`;
    const front = version.hasDialog
      ? seeded(`${id} dialog`, () => dialog(`${id}.dialog`, opener, theme))
      : "";
    return `<div class="phone"><div style="height:24px"></div>${bar}${body}${tabs}${hasAction && page === id ? part(`${id}.action`, floating) : ""}${front}</div>`;
  });
}
