<script lang="ts">
  import Record from "@lucide/svelte/icons/circle-dot";
  import Folder from "@lucide/svelte/icons/folder-open";
  import List from "@lucide/svelte/icons/list-checks";
  import Plus from "@lucide/svelte/icons/plus";
  import type { UiState } from "../bindings";
  import { input } from "../state/input.svelte";
  import { sessions } from "../state/sessions.svelte";
  import { CONTROL, fileName } from "../words";
  import Checkup from "./Checkup.svelte";

  const { ui }: { ui: UiState } = $props();

  /** By their folders, after those that are in none. */
  const groups = $derived.by(() => {
    const groupOf = (name: string): string => name.slice(0, Math.max(name.lastIndexOf("/"), 0));
    const all = [...new Set(["", ...ui.sessions.map(groupOf)])];
    return all.map((group) => [group, ui.sessions.filter((name) => groupOf(name) === group)] as const);
  });
</script>

<header>
  <button class="main" disabled={!input.possible} title="{CONTROL} R" onclick={sessions.toggleRecording}>
    <Record size={16} />Record
  </button>
  <button class="outlined" title="{CONTROL} N" onclick={sessions.create}>
    <Plus size={16} />New test
  </button>
</header>
{#if ui.sessions.length > 0}
  <ul aria-label="Tests">
    {#each groups as [group, names] (group)}
      {#if group}<li><h2>{group}</h2></li>{/if}
      {#each names as name (name)}
        <li>
          <button onclick={() => sessions.do({ kind: "open", name })}>
            <List size={16} /><span>{fileName(name)}</span>
          </button>
        </li>
      {/each}
    {/each}
  </ul>
{:else}
  <p class="hint">
    No tests yet. Press Record and use the app through the mirror: each click becomes a step.
  </p>
  <section>
    <h2>This computer</h2>
    <Checkup />
  </section>
{/if}
<footer>
  <button title={ui.workspace} onclick={sessions.chooseWorkspace}>
    <Folder size={16} /><span>Workspace: {fileName(ui.workspace)}</span><kbd>Change</kbd>
  </button>
</footer>

<style>
  header {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
    padding: 12px 12px 6px;
  }

  ul {
    overflow-y: auto;
    padding: 6px 8px;
  }

  li h2 {
    padding: 12px 8px 4px;
  }

  li button,
  footer button {
    width: 100%;
  }

  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  p {
    padding: 24px;
    text-align: center;
  }

  section {
    overflow-y: auto;
    margin: 0 12px;
    padding: 12px 4px;
    border-top: 1px solid var(--line);
  }

  footer {
    margin-top: auto;
    padding: 6px 8px;
    border-top: 1px solid var(--line);
  }
</style>
