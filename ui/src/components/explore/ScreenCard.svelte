<!-- The selected screen: what can be done with it, and where it leads. -->
<script lang="ts">
  import type { Chart, ChartScreen } from "../../bindings";
  import { explorer } from "../../state/explorer.svelte";
  import Fences from "./Fences.svelte";

  const { chart, screen }: { chart: Chart; screen: ChartScreen } = $props();
  const exits = $derived(chart.transitions.filter(({ from }) => from === explorer.selected));
</script>

<section aria-label="The selected screen">
  <h1 class="message">{screen.name}</h1>
  <div class="top">
    <Fences {screen} />
    <div>
      <button class="main" disabled={!explorer.canGo} onclick={explorer.goThere}>Go there (G)</button>
      <button class="outlined" disabled={!explorer.canGo} onclick={() => explorer.ask("way")}>
        Save as a test (W)
      </button>
      <button class="outlined" disabled={explorer.busy} onclick={explorer.toggleFence}>
        {explorer.isFenced ? "Take the fence away" : "Fence it off"} (F)
      </button>
      <p class="hint">Drag on the picture, or press P, to fence off a part. Click a fence to take it away.</p>
    </div>
  </div>
  {#each screen.changes as change (change)}<p class="message">{change}.</p>{/each}
  <ul>
    {#each exits as exit, index (index)}
      <li>
        <button onclick={() => (explorer.selected = exit.to)}>
          <span>{exit.control} → {chart.screens[exit.to]?.name}</span>
          <kbd>{exit.difference ?? (exit.is_tested ? "" : "untested")}</kbd>
        </button>
      </li>
    {/each}
  </ul>
  {#if screen.barred.length > 0}<p class="hint message">Left alone: {screen.barred.join(", ")}</p>{/if}
  {#if screen.untried > 0}<p class="hint">{screen.untried} still to try</p>{/if}
</section>

<style>
  section {
    display: grid;
    gap: 6px;
    padding: 10px 14px;
    border-bottom: 1px solid var(--line);
  }

  h1 {
    font-size: 16px;
  }

  .top {
    display: grid;
    grid-template-columns: 100px 1fr;
    align-items: start;
    gap: 12px;
  }

  .top div {
    display: grid;
    gap: 6px;
  }

  ul {
    margin: 0 -8px;
  }

  li button {
    width: 100%;
    padding-block: 3px;
  }
</style>
