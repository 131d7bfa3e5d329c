<script lang="ts">
  import { plan } from "../state/plan.svelte";
  import { sessions } from "../state/sessions.svelte";
  import ElementPanel from "./inspector/ElementPanel.svelte";
  import PlanPanel from "./PlanPanel.svelte";
  import SessionList from "./SessionList.svelte";
  import SessionPanel from "./SessionPanel.svelte";

  const TABS = [
    { tab: "steps", name: "Tests" },
    { tab: "elements", name: "Elements" },
  ] as const;
</script>

<aside class="right" aria-label="Tests and elements">
  <nav>
    {#each TABS as { tab, name } (tab)}
      <button aria-pressed={sessions.tab === tab} title="E switches" onclick={() => (sessions.tab = tab)}>
        {name}
      </button>
    {/each}
  </nav>
  {#if sessions.tab === "elements"}
    <ElementPanel />
  {:else if sessions.open && plan.preview}
    <PlanPanel preview={plan.preview} />
  {:else if sessions.open}
    <SessionPanel session={sessions.open} />
  {:else if sessions.ui}
    <SessionList ui={sessions.ui} />
  {/if}
</aside>

<style>
  nav {
    display: flex;
    border-bottom: 1px solid var(--line);
  }

  button {
    flex: 1;
    justify-content: center;
    padding: 11px;
    border-radius: 0;
    color: var(--muted);
    font-weight: 600;
  }

  [aria-pressed="true"] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--ink);
  }
</style>
