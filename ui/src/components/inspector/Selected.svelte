<!-- The ways to name the selected element. -->
<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import Plus from "@lucide/svelte/icons/plus";
  import * as api from "../../api";
  import { centre } from "../../geometry";
  import { hit } from "../../hit";
  import { input } from "../../state/input.svelte";
  import { inspector, type Row } from "../../state/inspector.svelte";
  import { menu } from "../../state/menu.svelte";
  import { mirror } from "../../state/mirror.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import { toast } from "../../state/toast.svelte";
  import { explain } from "../../words";
  import Tool from "../Tool.svelte";

  const STEPS = {
    "Tap it": "tap",
    "Check that it is visible": "assert_visible",
    "Scroll to it": "scroll_to",
  };
  /** A box shifts a little with each detection, which is no reason to ask again. */
  const GRID_PX = 8;

  const { row }: { row: Row } = $props();
  const place = $derived(
    JSON.stringify([centre(row.box).map((at) => Math.round(at / GRID_PX) * GRID_PX), row.text]),
  );
  const selectors = $derived(api.selectorsAt(JSON.parse(place)[0]));

  function copy(selector: string): void {
    navigator.clipboard.writeText(selector).then(() => toast.say("Copied."), toast.fail);
  }

  function offerSteps({ clientX, clientY }: MouseEvent, selector: string): void {
    const items = Object.entries(STEPS).map(([label, verb]) => ({
      label,
      act: () => sessions.insert(`- ${verb}: ${selector}`),
    }));
    menu.current = { at: [clientX, clientY], groups: [{ title: "Add a step", items }] };
  }

  /** On the scene that the list shows, which may be a moment old: the tap is dropped if the element has gone. */
  function tap(): void {
    if (mirror.listed) hit(mirror.listed.scene, row.element, row.element ? null : centre(row.box), "tap");
  }
</script>

<section aria-label="Selectors">
  <header>
    <h2>Selectors that find it</h2>
    <button class="outlined" disabled={!input.possible} onclick={tap}>Tap it now</button>
  </header>
  {#await selectors}
    <p class="hint">Trying them…</p>
  {:then all}
    {#each all as selector (selector)}
      <div>
        <button title="Try it" onclick={() => (inspector.source = selector)}><code>{selector}</code></button>
        <Tool name="Copy" Icon={Copy} disabled={false} onclick={() => copy(selector)} />
        <Tool
          name="Add as a step"
          Icon={Plus}
          disabled={sessions.running}
          onclick={(event) => offerSteps(event, selector)}
        />
      </div>
    {:else}
      <p class="hint">No words name this alone. Record a click on it, which keeps its look.</p>
    {/each}
  {:catch failure}
    <p class="message failed">{explain(failure)}</p>
  {/await}
</section>

<style>
  section {
    min-height: 140px;
    max-height: 40%;
    overflow-y: auto;
    padding: 6px 8px;
    border-top: 1px solid var(--line);
  }

  header,
  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }

  h2,
  p {
    padding: 4px 8px;
  }

  header button {
    height: 26px;
  }

  div button {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
