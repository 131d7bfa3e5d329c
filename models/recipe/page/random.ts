// Seeded choices, and the words, icons and pictures that a screen is filled with.

export interface Stock {
  /** Words by language. */
  words: Record<string, string[]>;
  /** SVG elements: those that apps use most, and any others. */
  commonIcons: string[];
  icons: string[];
  /** The SVG elements of each name in `icon_names.txt`. */
  named: Record<string, string[]>;
  /** URLs. */
  photos: string[];
}

export const stock: Stock = { words: {}, commonIcons: [], icons: [], named: {}, photos: [] };
let state = 0;
let language = "en_US";

export function reseed(seed: number): void {
  state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  language = chance(0.5) ? "en_US" : chance(0.4) ? "zh_CN" : pick(Object.keys(stock.words));
}

/** Makes something from a seed of its own, so that it stays the same whatever is made before it. */
export function seeded<T>(name: string, make: () => T): T {
  const before = state;
  state = [...name].reduce(
    (hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193) >>> 0,
    0x811c9dc5,
  );
  const made = make();
  state = before;
  return made;
}

export function setLanguage(name: string): void {
  language = name;
}

/** From 0 up to 1, by a Weyl sequence through MurmurHash3's finaliser. */
function next(): number {
  state = (state + 0x9e3779b9) >>> 0;
  let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

export const chance = (share: number): boolean => next() < share;
export const between = (least: number, most: number): number =>
  least + Math.floor(next() * (most - least + 1));
export const pick = <T>(options: readonly T[]): T => options[between(0, options.length - 1)] as T;
export const maybe = (share: number, make: () => string): string => (chance(share) ? make() : "");
export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
export const some = (least: number, most: number, make: (index: number) => string): string =>
  times(between(least, most), make).join("");

export function words(least: number, most = least): string {
  const isSpaced = !/^(zh|ja)/.test(language);
  const text = times(between(least, most), () => pick(stock.words[language] ?? [])).join(isSpaced ? " " : "");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function amount(): string {
  const number = (between(0, 10 ** between(2, 7)) / 100).toLocaleString("en", { minimumFractionDigits: 2 });
  return pick(["", "", "-", "+"]) + pick(["$", "$", "€", "£", "¥", "₹", ""]) + number;
}

export const value = (): string =>
  pick([
    amount,
    () => String(between(0, 9)),
    () => String(between(0, 999)),
    () => `${between(1, 12)}:${between(10, 59)}`,
    () => `${between(1, 99)}%`,
    () => words(1),
    () => words(1, 2),
  ])();

export function icon(name?: string, size = pick([18, 20, 22, 24, 24, 26])): string {
  const svg = pick(name ? (stock.named[name] ?? []) : chance(0.6) ? stock.commonIcons : stock.icons);
  return svg.replace("<svg", `<svg width="${size}" height="${size}" style="flex:none;vertical-align:middle"`);
}

export const colour = (lightness = between(35, 58)): string =>
  `hsl(${between(0, 359)} ${between(45, 95)}% ${lightness}%)`;

export const photo = (style: string): string =>
  `<img src="${pick(stock.photos)}" style="display:block;flex:none;object-fit:cover;${style}">`;
