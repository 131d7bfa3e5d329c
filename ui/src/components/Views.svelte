<script lang="ts">
  import { explorer } from "../state/explorer.svelte";
  import { job } from "../state/job.svelte";
  import { suite } from "../state/suite.svelte";
  import { view, VIEWS } from "../state/view.svelte";
  import { CONTROL, percent } from "../words";
</script>

<header role="group" aria-label="Views">
  <h1>Tapsight: {view.current}</h1>
  {#each VIEWS as name, index (name)}
    <button
      class={{ on: view.current === name }}
      aria-pressed={view.current === name}
      title="{CONTROL} {index + 1}"
      onclick={() => (view.current = name)}
    >
      {name}
      {#if (name === "Explore" && explorer.busy) || (name === "Suites" && suite.running)}<i style:width="100%"
        ></i>{/if}
      {#if name === "Train" && job.kind === "retrain"}<i style:width={percent(job.progress?.done ?? 0)}
        ></i>{/if}
    </button>
  {/each}
</header>

<style>
  header {
    display: flex;
    gap: 1px;
    padding: 8px 4px;
  }

  /* For screen readers alone. */
  h1 {
    position: absolute;
    clip-path: inset(50%);
  }

  button {
    position: relative;
    flex: auto;
    justify-content: center;
    padding: 6px 0;
    font-size: var(--small);
    font-weight: 600;
  }

  button:not(.on) {
    color: var(--muted);
  }

  i {
    position: absolute;
    inset: auto auto 0 0;
    height: 2px;
    background: var(--accent);
  }
</style>
