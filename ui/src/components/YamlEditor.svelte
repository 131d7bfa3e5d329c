<script lang="ts">
  import type { EditorView } from "@codemirror/view";
  import { onMount } from "svelte";
  import * as api from "../api";
  import { sessions } from "../state/sessions.svelte";
  import { toast } from "../state/toast.svelte";
  import { sentence } from "../words";
  import type { Names } from "../yaml/complete";

  interface Props {
    source: string;
    /** Whether it is a whole file, or only steps. */
    whole?: boolean;
  }

  let { source = $bindable(), whole = false }: Props = $props();
  let parent: HTMLElement;
  let view = $state.raw<EditorView>();
  let problem = $state.raw<[number, string] | null>(null);

  /** Each list is filled in as it comes. Without one, there is only less to offer. */
  function gatherNames(): Names {
    const name = sessions.open?.name ?? "";
    const others = (sessions.ui?.sessions ?? []).filter((other) => other !== name);
    const up = "../".repeat(name.split("/").length);
    const names: Names = { texts: [], apps: [], tests: others.map((other) => up + other) };
    void Promise.allSettled([
      api.apps().then((apps) => (names.apps = apps)),
      api.readScreen().then(({ elements }) => {
        names.texts = [...new Set(elements.flatMap(({ text }) => text ?? []))];
      }),
    ]);
    return names;
  }

  async function start(): Promise<void> {
    const [{ mount }, words] = await Promise.all([import("../yaml/editor"), api.vocabulary()]);
    const names = gatherNames();
    view = mount(parent, {
      source,
      label: whole ? "The test, in YAML" : "The step, in YAML",
      words,
      names: () => names,
      check: async (text) => (problem = await api.problemIn(text, whole)),
      onchange: (text) => (source = text),
      onsubmit: () => parent.closest("form")?.requestSubmit(),
    });
    view.dispatch({ selection: { anchor: whole ? 0 : view.state.doc.line(1).to } });
    view.focus();
  }

  $effect(() => {
    if (view && view.state.doc.toString() !== source.replaceAll("\r\n", "\n"))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: source } });
  });

  onMount(() => {
    start().catch(toast.fail);
    return () => view?.destroy();
  });
</script>

<div bind:this={parent} class={{ whole }}></div>
<p class="message failed" role="status">
  {#if problem}Line {problem[0]}: {sentence(problem[1])}{/if}
</p>

<style>
  div {
    width: min(720px, 80vw);
    height: min(240px, 100vh - 330px);
  }

  .whole {
    height: calc(100vh - 250px);
  }

  p {
    width: 0;
    min-width: 100%;
    min-height: 1lh;
  }
</style>
