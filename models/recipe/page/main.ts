// The page that `kits.py` and `pairs.py` drive: `load` once, and then `draw` or `drawVersion` for each screen.

import { app, type Version } from "./app";
import { plain, type Kit, type Theme, type Widgets } from "./kit";
import { KITS } from "./kits";
import { labels, type Label } from "./labels";
import { between, chance, colour, pick, reseed, stock, type Stock } from "./random";
import { screen } from "./screen";

interface App {
  use(plugin: unknown): App;
  mount(element: Element): void;
}
declare const Vue: { createApp(options: { template: string }): App };

const FONTS = [
  "Roboto",
  "Roboto",
  "Inter",
  "Inter",
  "Open Sans",
  "Lato",
  "Noto Sans",
  "Roboto Condensed",
  "Noto Serif",
];
const STYLE = `
  body { margin: 0; position: static !important; }
  .phone { position: fixed; inset: 0; display: flex; flex-direction: column; overflow: hidden; white-space: nowrap; line-height: 1.35; }
  .van-field__label { overflow: hidden; }
  .phone, .phone :not(.van-icon) { box-sizing: border-box; font-family: var(--font) !important; }
  .phone { background: var(--paper); color: var(--ink); font-size: var(--size); }
  .phone > * { flex: none; }
  .phone > .page { flex: 1; overflow: hidden; }
  .line { display: flex; align-items: center; gap: 8px; }
  .grow { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; }
  .link { white-space: nowrap; }
  .scroll { overflow: hidden; }
  .small { font-size: 0.82em; }
  .muted { opacity: 0.62; }
  .faint { opacity: 0.36; }
  .captioned { flex: 1; min-width: 0; overflow: hidden; display: flex; flex-direction: column; align-items: center; gap: 3px; }
  .card { margin: 10px 12px; border-radius: 12px; overflow: hidden; background: var(--raised); }
  .surface { position: absolute; z-index: 901; overflow: hidden; background: var(--raised); color: var(--ink); }
  .inkless * { -webkit-text-fill-color: transparent !important; }`;

let kit: Kit;
let glyphs: Element[] = [];
const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

async function load(name: string, given: Stock): Promise<void> {
  kit = KITS[name] as Kit;
  Object.assign(stock, given);
  for (const file of kit.files) {
    const element = file.endsWith(".css")
      ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/${file}` })
      : Object.assign(document.createElement("script"), {
          type: file.includes(".esm.") ? "module" : "",
          src: `/${file}`,
        });
    await new Promise((onload) => document.head.append(Object.assign(element, { onload })));
  }
  document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
}

/** Web components draw themselves a moment after they are added. */
async function settle(): Promise<void> {
  await nextFrame();
  type Component = Element & { componentOnReady?: () => Promise<unknown>; decode?: () => Promise<void> };
  const all = [...document.body.querySelectorAll<Component>("*")];
  await Promise.all(all.map((element) => element.componentOnReady?.() ?? element.decode?.()));
  await document.fonts.ready;
  await nextFrame();
}

const draw = (seed: number, isHard: boolean): Promise<Label[]> =>
  show(seed, (widgets, theme) => screen(widgets, theme, isHard));

const drawVersion = (seed: number, version: Version): Promise<Label[]> =>
  show(seed, (widgets, theme) => app(widgets, theme, version));

/** `seed` chooses the theme, the font and the kit's style. */
async function show(seed: number, page: (widgets: Widgets, theme: Theme) => string): Promise<Label[]> {
  reseed(seed);
  const theme = { isDark: chance(0.28), accent: colour() };
  const [paper, raised, ink] = theme.isDark
    ? [pick(["#000", "#121212", "#1b1f27"]), "#1f1f22", "#eee"]
    : [pick(["#fff", "#fff", "#f2f2f7", "#f7f8fa", colour(96)]), "#fff", pick(["#000", "#222", "#444"])];
  const font = `"${pick(FONTS)}", sans-serif`;
  for (const [name, value] of Object.entries({
    paper,
    raised,
    ink,
    font,
    "ion-font-family": font,
    size: `${between(13, 17)}px`,
  })) {
    document.documentElement.style.setProperty(`--${name}`, value);
  }
  const template = page({ ...plain(theme), ...kit.style(theme) }, theme);
  const holder = document.createElement("div");
  document.body.replaceChildren(holder);
  if (kit.vue) Vue.createApp({ template }).use(Reflect.get(window, kit.vue)).mount(holder);
  else holder.innerHTML = template;
  await settle();
  let found: Label[];
  [found, glyphs] = labels(kit);
  return found;
}

function hideInk(): void {
  document.body.firstElementChild?.classList.add("inkless");
  glyphs.forEach((glyph) => (glyph as HTMLElement).style.setProperty("opacity", "0", "important"));
}

Object.assign(window, { recipe: { kits: Object.keys(KITS), load, draw, drawVersion, hideInk } });
