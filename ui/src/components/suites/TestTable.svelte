<script lang="ts">
  import * as api from "../../api";
  import type { PastRun } from "../../bindings";
  import { sessions } from "../../state/sessions.svelte";
  import { suite } from "../../state/suite.svelte";
  import { toast } from "../../state/toast.svelte";
  import { view } from "../../state/view.svelte";
  import { sentence } from "../../words";

  const RESULTS = { passed: "Passed", flaky: "Passed on a retry", failed: "Failed" };
  const SIGNS = { passed: "✓", flaky: "↻", failed: "✕" };
  const dates = new Intl.DateTimeFormat(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "numeric",
  });
  const when = ({ ended }: PastRun): string => dates.format(ended * 1000);

  async function open(name: string): Promise<void> {
    if (await sessions.do({ kind: "open", name })) [view.current, sessions.tab] = ["Mirror", "steps"];
  }
</script>

<div>
  <table>
    <thead>
      <tr><th>Test</th><th>Last result</th><th>Time</th><th>When</th><th>Recent runs</th><th>Report</th></tr>
    </thead>
    <tbody>
      {#each suite.chosen as { name, tags, runs, is_flaky, problem } (name)}
        {const last = $derived(runs.at(-1))}
        {const why = $derived(problem ?? last?.failure)}
        <tr>
          <th scope="row">
            <button title="Open it" onclick={() => open(name)}>{name}</button>
            {#if tags.length > 0}<p class="hint">{tags.join(", ")}</p>{/if}
            {#if why}<p class="hint message">{sentence(why)}</p>{/if}
          </th>
          <td>
            {#if suite.running && suite.progress?.waiting.includes(name)}
              Waiting…
            {:else if last}
              <b class={last.result}>{RESULTS[last.result]}</b>
            {:else}
              Not run
            {/if}
            {#if is_flaky}<b class="flaky badge">Flaky</b>{/if}
          </td>
          <td>{last ? `${last.seconds.toFixed(1)} s` : ""}</td>
          <td>{last ? when(last) : ""}</td>
          <td>
            {#each runs as run, index (index)}
              <span class={run.result} title="{RESULTS[run.result]}, {when(run)}, {run.device}">
                {SIGNS[run.result]}
              </span>
            {/each}
          </td>
          <td>
            {#if last}
              <button
                class="outlined"
                aria-label="Open the report of {name}"
                onclick={() => api.openReport(name).catch(toast.fail)}
              >
                Open
              </button>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--panel);
  }

  table {
    width: 100%;
    border-collapse: collapse;
  }

  th,
  td {
    padding: 6px 10px;
    font-weight: inherit;
    text-align: left;
  }

  td,
  thead th {
    white-space: nowrap;
  }

  thead {
    color: var(--muted);
    font-size: var(--small);
  }

  tbody tr {
    border-top: 1px solid var(--line);
  }

  tbody th {
    width: 100%;
    overflow-wrap: anywhere;
  }

  th button {
    margin-left: -8px;
    padding-block: 2px;
    font-weight: 600;
  }

  span {
    margin-right: 2px;
  }

  .passed {
    color: var(--good);
  }

  .flaky {
    color: var(--warning);
  }

  .failed {
    color: var(--bad);
  }

  .badge {
    padding: 0 6px;
    border: 1px solid;
    border-radius: 9px;
    font-size: var(--small);
  }
</style>
