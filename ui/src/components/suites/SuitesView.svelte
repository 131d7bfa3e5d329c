<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import Stop from "@lucide/svelte/icons/square";
  import { untrack } from "svelte";
  import { sessions } from "../../state/sessions.svelte";
  import { suite } from "../../state/suite.svelte";
  import { toast } from "../../state/toast.svelte";
  import LeftPanel from "../LeftPanel.svelte";
  import Changes from "./Changes.svelte";
  import TestTable from "./TestTable.svelte";

  const known = $derived(JSON.stringify([sessions.ui?.workspace, sessions.ui?.sessions]));
  let showsChanges = $state(false);
  const change = $derived(showsChanges && !suite.running ? suite.changes[0] : undefined);

  const summary = $derived.by(() => {
    if (!suite.progress) return "";
    const { passed, failed, not_run, waiting } = suite.progress;
    const others = [not_run > 0 && `${not_run} not run`, waiting.length > 0 && `${waiting.length} to go`];
    return [`${passed} passed`, `${failed} failed`, ...others.filter(Boolean)].join(", ");
  });

  $effect(() => {
    if (known) untrack(() => suite.refresh()).catch(toast.fail);
  });
</script>

<LeftPanel label="What to run">
  <form onsubmit={(event) => event.preventDefault()}>
    <fieldset disabled={suite.running}>
      <legend><h2>Tests</h2></legend>
      {#each [null, ...suite.tags] as tag (tag)}
        <label><input type="radio" value={tag} bind:group={suite.tag} />{tag ?? "All"}</label>
      {/each}
      {#if suite.tags.length === 0}<p class="hint">Give tests <code>tags</code> to run only some.</p>{/if}
    </fieldset>
    <fieldset disabled={suite.running}>
      <legend><h2>Phones</h2></legend>
      {#each suite.phones as [id, name] (id)}
        <label title={id}>
          <input
            type="checkbox"
            checked={suite.ticked.has(id)}
            onchange={() => suite.ticked.delete(id) || suite.ticked.add(id)}
          />{name}
        </label>
      {/each}
      <p class="hint">Several phones share the tests out.</p>
    </fieldset>
    <label>
      <input type="checkbox" disabled={suite.running} bind:checked={suite.retries} />Retry a failed test once
    </label>
  </form>
</LeftPanel>
<main class="wide">
  <header>
    {#if suite.running}
      <button class="main" title="Esc" onclick={sessions.stop}><Stop size={14} />Stop</button>
    {:else}
      <button class="main" title="F5" disabled={suite.chosen.length === 0} onclick={() => suite.run()}>
        <Play size={15} />Run {suite.tag ?? "all"}
      </button>
    {/if}
    <p role="status">{summary}</p>
    {#if suite.changes.length > 0 && !suite.running}
      <button
        class={["outlined", { on: showsChanges }]}
        aria-pressed={showsChanges}
        onclick={() => (showsChanges = !showsChanges)}
      >
        Changed targets: {suite.changes.length}
      </button>
    {/if}
  </header>
  {#if change}
    {#key change.id}<Changes {change} />{/key}
  {:else if suite.chosen.length > 0}
    <TestTable />
  {:else}
    <p class="hint">No tests yet. Record one in the Mirror view.</p>
  {/if}
</main>

<style>
  form {
    display: grid;
    flex: 1;
    align-content: start;
    gap: 16px;
    overflow-y: auto;
    padding: 4px 16px;
  }

  fieldset {
    min-width: 0;
    padding: 0;
    border: 0;
  }

  legend {
    padding: 0 0 4px;
  }

  label {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 4px 0;
    overflow-wrap: anywhere;
  }

  main {
    display: flex;
    flex-direction: column;
    gap: 12px;
    min-height: 0;
    padding: 12px 18px;
  }

  header {
    display: flex;
    align-items: center;
    gap: 14px;
  }

  header p {
    flex: 1;
    font-weight: 600;
  }

  header .outlined:not(.on) {
    background: var(--panel);
  }

  main > p {
    margin: auto;
  }
</style>
