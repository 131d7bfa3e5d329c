<script lang="ts">
  import type { Chart } from "../../bindings";
  import { explorer } from "../../state/explorer.svelte";
  import { toast } from "../../state/toast.svelte";
  import { count } from "../../words";

  const { chart }: { chart: Chart } = $props();
  const isHere = ({ difference }: { difference: string | null }): boolean => difference !== "gone";
  const transitions = $derived(chart.transitions.filter(isHere));
  const others = $derived(explorer.names.filter((name) => name !== explorer.name));
  const differing = $derived([...chart.screens, ...chart.transitions].filter((part) => part.difference));
</script>

<section aria-label="Results">
  <p>
    <b>
      {count(chart.screens.filter(isHere).length, "screen")} and {count(transitions.length, "transition")}
    </b>
    {#if !explorer.screen}<span class="hint">
        Click a screen to go there, or to save the way as a test.
      </span>{/if}
  </p>
  {#if others.length > 0 && !explorer.busy}
    <label>
      Compare with
      <select
        value={explorer.earlier ?? ""}
        onchange={({ currentTarget }) => explorer.show(explorer.name, currentTarget.value).catch(toast.fail)}
      >
        <option value="">nothing</option>
        {#each others as name (name)}<option>{name}</option>{/each}
      </select>
      {#if chart.is_compared}<span class="hint">{count(differing.length, "difference")}</span>{/if}
    </label>
  {/if}

  <h2>Findings</h2>
  {#each chart.findings as finding, index (index)}
    <button onclick={() => (explorer.selected = finding.screen)}>
      <p>
        <span class="bad">{finding.sentence}</span>
        {#if finding.reason}<span class="hint message">{finding.reason}</span>{/if}
        {#if finding.flow || (!explorer.busy && !finding.area)}
          <span class="hint message">{finding.flow ?? "It was not brought about again."}</span>
        {/if}
      </p>
    </button>
  {:else}
    <p class="hint">None{explorer.busy ? " so far" : ""}.</p>
  {/each}

  <h2>Tests, covering {transitions.filter((one) => one.is_tested).length} of {transitions.length}</h2>
  {#each chart.tests as [name, folder] (folder)}
    <button onclick={() => explorer.openTest(folder)}>{name}</button>
  {:else}
    <p class="hint">They are written as the exploring goes on.</p>
  {/each}
  {#if chart.unproven > 0 && !explorer.busy}
    <p class="hint">
      {count(chart.unproven, "test")} had no time for a replay. Run them once before you rely on them.
    </p>
  {/if}
</section>

<style>
  section {
    display: grid;
    padding: 10px 6px;
  }

  section > :not(button) {
    padding: 0 8px;
  }

  p {
    display: grid;
  }

  h2,
  label {
    margin: 12px 0 2px;
  }

  button {
    padding-block: 4px;
  }

  select {
    margin: 0 4px;
    font: inherit;
  }
</style>
