<script lang="ts">
  import type { Change, Report } from "../../bindings";
  import { className, count, MISTAKES, JUDGEMENTS } from "../../words";
  import SideBySide from "./SideBySide.svelte";

  const { report }: { report: Report } = $props();
  const sessions = $derived(report.sessions.filter(({ targets }) => targets > 0));
  const targets = $derived(sessions.reduce((sum, { targets }) => sum + targets, 0));
  const found = $derived(sessions.reduce((sum, { found }) => sum + found[1], 0));
  const broken = $derived(sessions.filter(({ lost }) => lost.length > 0));
</script>

{#snippet row(name: string, change: Change, isTotal = false)}
  <tr class={{ total: isTotal }}>
    <th scope="row">{name}</th>
    <td>{change.labels}</td>
    {#each [change.missed, change.extra, change.wrong_class] as [before, after], index (index)}
      <td class={{ good: after < before, bad: after > before }}>
        {before === after ? after : `${before} → ${after}`}
      </td>
    {/each}
  </tr>
{/snippet}

<p role="status">
  <b class={{ good: report.judgement === "better", bad: report.judgement === "worse" }}>
    {JUDGEMENTS[report.judgement]}.
  </b>
  {#if report.judged_frames > 0}
    On {count(report.judged_frames, "screen")} that it has never seen, it fixes {count(
      report.fixed,
      "mistake",
    )} of the model that was in use, and makes {count(report.worse, "new one")}. It learnt from {count(
      report.trained_frames,
      "frame",
    )}.
  {:else}
    No screens could be spared to judge it by, so all below is of the {count(report.trained_frames, "frame")} that
    it learnt from. There it fixes {count(report.fixed, "mistake")} and makes {count(
      report.worse,
      "new one",
    )}. Complete more different screens to know how it does on others.
  {/if}
</p>
<div>
  <section>
    <table>
      <thead>
        <tr>
          <th>Before → after</th>
          <th>Elements</th>
          {#each Object.values(MISTAKES) as { name } (name)}<th>{name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each report.classes as change (change.class)}{@render row(className(change.class), change)}{/each}
        {@render row("Your app", report.all, true)}
        {@render row("Other apps (synthetic)", report.elsewhere)}
      </tbody>
    </table>
    <h2>Your tests</h2>
    {#if targets === 0}
      <p class="hint">The workspace had no recorded targets to try.</p>
    {:else}
      <p>
        It finds {found} of {count(targets, "target")} in {count(sessions.length, "test")}, on the screens
        that they were recorded on{broken.length === 0 ? ", and loses none that was found before." : "."}
      </p>
      {#each broken as { session, lost } (session)}
        <p class="message failed">{session}: no longer finds {lost.join(", ")}</p>
      {/each}
    {/if}
  </section>
  {#key report}<SideBySide frames={report.frames} />{/key}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(330px, 1fr) 2fr;
    gap: 12px 20px;
  }

  @media (width < 1100px) {
    div {
      grid-template-columns: 1fr;
    }
  }

  table {
    width: 100%;
    margin-bottom: 14px;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }

  th,
  td {
    padding: 3px 0 3px 8px;
    font-weight: inherit;
    text-align: right;
  }

  th:first-child {
    padding-left: 0;
    overflow-wrap: anywhere;
    text-align: left;
  }

  thead {
    border-bottom: 1px solid var(--line);
    color: var(--muted);
    font-size: var(--small);
  }

  .total {
    border-block: 1px solid var(--line);
    font-weight: 600;
  }

  .good {
    color: var(--good);
  }
</style>
