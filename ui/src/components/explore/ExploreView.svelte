<script lang="ts">
  import { untrack } from "svelte";
  import { explorer } from "../../state/explorer.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import { toast } from "../../state/toast.svelte";
  import Phones from "../Phones.svelte";
  import LeftPanel from "../LeftPanel.svelte";
  import Controls from "./Controls.svelte";
  import Graph from "./Graph.svelte";
  import LivePhone from "./LivePhone.svelte";
  import Results from "./Results.svelte";
  import ScreenCard from "./ScreenCard.svelte";

  const workspace = $derived(sessions.ui?.workspace);

  $effect(() => {
    if (workspace) untrack(() => explorer.enter()).catch(toast.fail);
  });
</script>

<LeftPanel label="Phones and explorations">
  <div class="lists">
    <h2>Phones</h2>
    <Phones />
    {#if explorer.names.length > 0}<h2>Explorations</h2>{/if}
    {#each explorer.names as name (name)}
      <button
        class={{ on: name === explorer.name }}
        aria-pressed={name === explorer.name}
        disabled={explorer.busy}
        onclick={() => explorer.show(name).catch(toast.fail)}
      >
        {name}
      </button>
    {/each}
  </div>
  <LivePhone />
</LeftPanel>
<main>
  {#if explorer.chart}
    <Graph chart={explorer.chart} />
  {:else}
    <p class="hint">
      {explorer.busy
        ? "Starting the app…"
        : "Open your app on the phone, and press Explore. Its screens appear here as they are found."}
    </p>
  {/if}
</main>
<aside class="right" aria-label="Exploring">
  <Controls />
  {#if explorer.chart}
    <div class="results">
      {#if explorer.screen}<ScreenCard chart={explorer.chart} screen={explorer.screen} />{/if}
      <Results chart={explorer.chart} />
    </div>
  {/if}
</aside>

<style>
  .lists {
    max-height: 45%;
    overflow-y: auto;
    padding: 0 8px;
  }

  h2 {
    padding: 4px 8px;
  }

  h2:not(:first-child) {
    margin-top: 10px;
  }

  button {
    width: 100%;
  }

  main {
    position: relative;
    display: grid;
  }

  main p {
    margin: auto;
    font-size: inherit;
  }

  .results {
    overflow-y: auto;
  }
</style>
