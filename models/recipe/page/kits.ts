// Real UI kits.

import type { Kit, Toggle } from "./kit";
import { chance, maybe, pick, words } from "./random";

const root = document.documentElement;
const set = (value: string, ...names: string[]): void =>
  names.forEach((name) => root.style.setProperty(name, value));
const each = (names: string[], make: (name: string, at: number) => string): string =>
  names.map(make).join("");
const slot = (name: string, content: string): string => content && `<template #${name}>${content}</template>`;
const slotted = (name: string, content: string): string =>
  content && `<div slot="${name}" class="line" style="gap:16px">${content}</div>`;
const tag = (kind: Toggle, [toggle, checkBox, radio]: [string, string, string]): string =>
  ({ Switch: toggle, "Check Box": checkBox, "Radio Button": radio })[kind];

const ionic = (mode: "md" | "ios"): Kit => ({
  files: [
    "@ionic/core/dist/ionic/ionic.esm.js",
    "@ionic/core/css/core.css",
    "@ionic/core/css/palettes/dark.class.css",
  ],
  parts: {
    Button: ".button-native, ion-chip",
    Others: "label.input-wrapper, .searchbar-input",
    Switch: ".toggle-icon",
    "Check Box": ".checkbox-icon",
    "Radio Button": ".radio-icon",
  },
  style({ isDark, accent }) {
    root.className = `${mode} ${isDark ? "ion-palette-dark" : ""}`;
    set(accent, "--ion-color-primary");
    const fill = mode === "md" ? pick(['fill="outline"', 'fill="solid"']) : "";
    const [placement, lines] = [pick(["stacked", "floating", "start"]), pick(["inset", "full", "none"])];
    const hasArrows = chance(0.4);
    return {
      bar: (title, start, end) =>
        `<ion-toolbar mode="${mode}" ${maybe(0.4, () => 'color="primary"')} style="--padding-start:14px;--padding-end:14px">${slotted("start", start)}<ion-title>${title}</ion-title>${slotted("end", end)}</ion-toolbar>`,
      button: (text) =>
        `<ion-button mode="${mode}" expand="block" fill="${pick(["solid", "solid", "outline", "clear"])}" ${maybe(0.3, () => 'shape="round"')} size="${pick(["small", "default", "large"])}">${text}</ion-button>`,
      field: (label, value) =>
        fill
          ? `<div style="padding:8px 16px"><ion-input mode="${mode}" ${fill} label="${label}" label-placement="${placement}" value="${value}"></ion-input></div>`
          : `<ion-item mode="${mode}"><ion-input mode="${mode}" label="${label}" label-placement="${placement}" value="${value}" placeholder="${words(1, 2)}"></ion-input></ion-item>`,
      search: (hint) => `<ion-searchbar mode="${mode}" placeholder="${hint}"></ion-searchbar>`,
      toggle: (kind, on) =>
        kind === "Radio Button" && mode === "md"
          ? `<ion-radio-group value="${on}"><ion-radio mode="md" value="true"></ion-radio></ion-radio-group>`
          : kind === "Switch"
            ? `<ion-toggle mode="${mode}" checked="${on}"></ion-toggle>`
            : `<ion-checkbox mode="md" checked="${on}"></ion-checkbox>`,
      row: (start, title, detail, end) =>
        `<ion-item mode="${mode}" lines="${lines}" detail="${hasArrows && !end.includes("data-on")}">${slotted("start", start)}<ion-label>${title}<p>${detail}</p></ion-label>${slotted("end", end)}</ion-item>`,
      tabs: (names) =>
        `<div style="padding:4px 12px"><ion-segment mode="${mode}" value="0">${each(names.slice(0, 3), (name, at) => `<ion-segment-button mode="${mode}" value="${at}"><ion-label>${name}</ion-label></ion-segment-button>`)}</ion-segment></div>`,
      chip: (text) =>
        `<ion-chip mode="${mode}" outline="${chance(0.4)}" style="flex:none">${text}</ion-chip>`,
    };
  },
});

declare const mdui: { setColorScheme(hex: string): void };

const material3: Kit = {
  files: ["mdui/mdui.global.js", "mdui/mdui.css"],
  parts: {
    Button: "mdui-button, mdui-chip, mdui-segmented-button",
    Others: ".container[part=container]:has(.input-container)",
    Switch: ".track",
    "Check Box": "mdui-checkbox",
    "Radio Button": "mdui-radio",
  },
  style({ isDark }) {
    root.className = isDark ? "mdui-theme-dark" : "";
    mdui.setColorScheme(pick(["#6750a4", "#0b57d0", "#146c2e", "#b3261e", "#8a5100", "#006a6a"]));
    const variant = pick(["filled", "outlined"]);
    return {
      button: (text) =>
        `<mdui-button full-width variant="${pick(["filled", "tonal", "outlined", "elevated", "text"])}">${text}</mdui-button>`,
      field: (label, value) =>
        `<div style="padding:8px 16px"><mdui-text-field variant="${variant}" label="${label}" value="${value}"></mdui-text-field></div>`,
      toggle: (kind, on) => {
        const name = tag(kind, ["switch", "checkbox", "radio"]);
        return `<mdui-${name} ${on ? "checked" : ""}></mdui-${name}>`;
      },
      row: (start, title, detail, end) =>
        `<mdui-list-item description="${detail}">${title}${slotted("icon", start)}${slotted("end-icon", end)}</mdui-list-item>`,
      tabs: (names) =>
        chance(0.5)
          ? `<mdui-tabs value="0" full-width>${each(names.slice(0, 3), (name, at) => `<mdui-tab value="${at}">${name}</mdui-tab>`)}</mdui-tabs>`
          : `<div style="padding:6px 16px"><mdui-segmented-button-group full-width selects="single" value="0">${each(names.slice(0, 3), (name, at) => `<mdui-segmented-button value="${at}">${name}</mdui-segmented-button>`)}</mdui-segmented-button-group></div>`,
      chip: (text) => `<mdui-chip ${maybe(0.3, () => "elevated")} style="flex:none">${text}</mdui-chip>`,
    };
  },
};

const VUE = "vue/dist/vue.global.prod.js";

const vant: Kit = {
  files: [VUE, "vant/lib/vant.min.js", "vant/lib/index.css"],
  vue: "vant",
  parts: {
    Icon: ".van-icon",
    Button: ".van-button, .van-tag",
    Others: ".van-search__content, .van-field:not(.van-search__field) .van-field__body",
    Switch: ".van-switch",
    "Check Box": ".van-checkbox__icon",
    "Radio Button": ".van-radio__icon",
  },
  style({ isDark, accent }) {
    root.className = isDark ? "van-theme-dark" : "";
    set(accent, "--van-primary-color");
    const [align, hasArrows] = [pick(["left", "left", "top"]), chance(0.5)];
    return {
      bar: (title, start, end) =>
        `<van-nav-bar>${slot("title", title)}${slot("left", start)}${slot("right", `<div class="line" style="gap:16px">${end}</div>`)}</van-nav-bar>`,
      button: (text) =>
        `<van-button block type="${pick(["primary", "primary", "default", "danger"])}" :plain="${chance(0.3)}" :round="${chance(0.5)}" :disabled="${chance(0.1)}" size="${pick(["normal", "small"])}">${text}</van-button>`,
      field: (label, value) =>
        `<van-field label="${label}" label-align="${align}" model-value="${value}" placeholder="${words(1, 3)}"></van-field>`,
      search: (hint) =>
        `<van-search placeholder="${hint}" shape="${pick(["round", "square"])}"></van-search>`,
      toggle: (kind, on) =>
        tag(kind, [
          `<van-switch :model-value="${on}" size="${pick([22, 26])}"></van-switch>`,
          `<van-checkbox :model-value="${on}" ${on && chance(0.5) ? "" : 'shape="square"'}></van-checkbox>`,
          `<van-radio-group :model-value="${on}"><van-radio :name="true" shape="dot"></van-radio></van-radio-group>`,
        ]),
      row: (start, title, detail, end) =>
        `<van-cell center label="${detail}" :is-link="${hasArrows && !end.includes("data-on")}">${slot("title", title)}${slot("icon", start && `<div style="margin-right:10px">${start}</div>`)}${slot("extra", end)}</van-cell>`,
      tabs: (names) =>
        `<van-tabs type="${pick(["line", "line", "card"])}">${each(names, (name) => `<van-tab title="${name}"></van-tab>`)}</van-tabs>`,
      chip: (text) =>
        `<van-tag size="large" type="primary" :plain="${chance(0.5)}" :round="${chance(0.5)}" style="flex:none">${text}</van-tag>`,
    };
  },
};

const tdesign: Kit = {
  files: [VUE, "tdesign-mobile-vue/dist/tdesign.min.js", "tdesign-mobile-vue/dist/tdesign.min.css"],
  vue: "TDesign",
  parts: {
    Button: ".t-button, .t-tag, .t-stepper__minus, .t-stepper__plus",
    Others: ".t-search__input-box, .t-input__content, .t-stepper__input--filled, .t-stepper__input--outline",
    Switch: ".t-switch",
  },
  style({ isDark, accent }) {
    root.setAttribute("theme-mode", isDark ? "dark" : "light");
    set(accent, "--td-brand-color");
    const [stepper, hasArrows] = [pick(["normal", "filled", "outline"]), chance(0.5)];
    return {
      button: (text) =>
        `<t-button block theme="${pick(["primary", "light", "default"])}" variant="${pick(["base", "base", "outline"])}" shape="${pick(["rectangle", "round"])}" size="${pick(["small", "medium", "large"])}">${text}</t-button>`,
      field: (label, value) =>
        `<t-input label="${label}" value="${value}" placeholder="${words(1, 3)}"></t-input>`,
      search: (hint) =>
        `<div style="padding:8px 16px"><t-search placeholder="${hint}" shape="${pick(["round", "square"])}"></t-search></div>`,
      row: (start, title, detail, end) =>
        `<t-cell description="${detail}" :arrow="${hasArrows && !end.includes("data-on")}">${slot("title", title)}${slot("leftIcon", start)}${slot("note", end)}</t-cell>`,
      tabs: (names) =>
        `<t-tabs :value="0" theme="${pick(["line", "tag", "card"])}">${each(names, (name, at) => `<t-tab-panel :value="${at}" label="${name}"></t-tab-panel>`)}</t-tabs>`,
      stepper: (count) => `<t-stepper :value="${count}" theme="${stepper}" style="flex:none"></t-stepper>`,
      chip: (text) =>
        `<t-tag size="extra-large" variant="${pick(["light", "outline", "dark"])}" theme="${pick(["default", "primary"])}" style="flex:none">${text}</t-tag>`,
    };
  },
};

const quasar: Kit = {
  files: [VUE, "quasar/dist/quasar.umd.prod.js", "quasar/dist/quasar.prod.css"],
  vue: "Quasar",
  parts: {
    Button: ".q-btn:not(.q-btn--flat), .q-chip",
    Others: ".q-field__control",
    Switch: ".q-toggle__inner",
    "Check Box": ".q-checkbox__bg",
    "Radio Button": ".q-radio__bg",
  },
  style({ isDark, accent }) {
    set(accent, "--q-primary");
    const [dark, look] = [
      `:dark="${isDark}"`,
      pick(["", "", "outlined", "filled", "standout", "rounded outlined"]),
    ];
    const dense = `:dense="${chance(0.4)}"`;
    return {
      button: (text) =>
        `<q-btn class="full-width" color="primary" ${pick(["", "outline", "rounded", "unelevated", "flat", "push"])} ${pick(["", "no-caps"])}>${text}</q-btn>`,
      field: (label, value) =>
        `<div style="padding:6px 16px"><q-input ${dark} ${look} ${dense} ${pick(["", "stack-label"])} label="${label}" model-value="${value}"></q-input></div>`,
      toggle: (kind, on) =>
        `<q-${tag(kind, ["toggle", "checkbox", "radio"])} ${dark} :model-value="${on}" :val="true"/>`,
      tabs: (names) =>
        `<q-tabs :model-value="0" active-color="primary" ${pick(["", "no-caps"])}>${each(names.slice(0, 3), (name, at) => `<q-tab :name="${at}" label="${name}"></q-tab>`)}</q-tabs>`,
      chip: (text) => `<q-chip ${dark} ${pick(["", "outline", "square"])} style="flex:none">${text}</q-chip>`,
    };
  },
};

export const KITS: Record<string, Kit> = {
  "ionic-md": ionic("md"),
  "ionic-ios": ionic("ios"),
  mdui: material3,
  vant,
  tdesign,
  quasar,
  plain: { files: [], parts: {}, style: () => ({}) },
};
