// CodeMirror, set up for flows. It is loaded when it is first needed.

import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { linter, type Diagnostic } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Vocabulary } from "../bindings";
import { complete, type Names } from "./complete";
import { dashColumn } from "./indent";

export interface Options {
  source: string;
  label: string;
  words: Vocabulary;
  names: () => Names;
  /** Gives the line and the message of the first error. */
  check: (source: string) => Promise<[number, string] | null>;
  onchange: (source: string) => void;
  onsubmit: () => void;
}

const LINT_DELAY_MS = 400;

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.comment, tags.punctuation], color: "var(--muted)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", border: "1px solid var(--line)", borderRadius: "var(--radius)" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-scroller": { fontFamily: "var(--code)" },
  ".cm-content": { caretColor: "var(--ink)", outline: "0", WebkitUserSelect: "text" },
  ".cm-gutters": { border: "0", background: "none", color: "var(--muted)" },
  ".cm-tooltip": { border: "1px solid var(--line)", background: "var(--panel)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-soft)", color: "inherit" },
  ".cm-completionDetail": { color: "var(--muted)", fontFamily: "system-ui", fontStyle: "normal" },
});

const alignDashes = EditorView.inputHandler.of((view, from, to, text) => {
  const lines = view.state.sliceDoc(0, from).split("\n");
  const indent = lines.pop() ?? "";
  if (text !== "-" || indent.trim()) return false;
  const [start, insert] = [from - indent.length, `${" ".repeat(dashColumn(lines, indent.length))}-`];
  const selection = { anchor: start + insert.length };
  view.dispatch({ changes: { from: start, to, insert }, selection, userEvent: "input.type" });
  return true;
});

export function mount(parent: HTMLElement, options: Options): EditorView {
  const offers: CompletionSource = ({ state, pos, explicit }) => {
    const before = state.sliceDoc(0, pos);
    const [all, replaced] = complete(before, options.words, options.names());
    // Enter on an empty line must not take an offer.
    const isWanted = explicit || /\S *$/.test(before.slice(before.lastIndexOf("\n") + 1));
    return isWanted ? { from: pos - replaced, options: all } : null;
  };
  const errors = async ({ state: { doc } }: EditorView): Promise<Diagnostic[]> => {
    const problem = await options.check(doc.toString());
    if (!problem) return [];
    const { from, to } = doc.line(Math.min(problem[0], doc.lines));
    return [{ from, to, severity: "error", message: problem[1] }];
  };
  const submit = (): boolean => (options.onsubmit(), true);
  return new EditorView({
    parent,
    doc: options.source,
    extensions: [
      EditorView.cspNonce.of(document.getElementById("nonce")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": options.label, tabindex: "0" }),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) options.onchange(state.doc.toString());
      }),
      keymap.of([
        { key: "Mod-Enter", run: submit },
        { key: "Tab", run: acceptCompletion },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      autocompletion({
        override: [offers],
        icons: false,
        activateOnCompletion: ({ apply }) => /: $/.test(String(apply)),
      }),
      linter(errors, { delay: LINT_DELAY_MS }),
      alignDashes,
      history(),
      lineNumbers(),
      yaml(),
      syntaxHighlighting(colours),
      theme,
    ],
  });
}
