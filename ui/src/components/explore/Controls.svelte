<script lang="ts">
  import type { Phase } from "../../bindings";
  import { explorer } from "../../state/explorer.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import Minutes from "../Minutes.svelte";

  const PHASES: Record<Phase, string> = {
    exploring: "Exploring…",
    reproducing: "Bringing the findings about again…",
    testing: "Making and replaying tests…",
    going: "On the way…",
  };

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    explorer.start();
  }
</script>

<form {onsubmit}>
  {#if explorer.busy}
    <div>
      <b role="status">{explorer.progress ? PHASES[explorer.progress.phase] : "Starting…"}</b>
      <button type="button" class="outlined" onclick={sessions.stop}>Stop (Esc)</button>
    </div>
    <progress aria-label="Exploring"></progress>
  {:else}
    <div>
      <Minutes bind:value={explorer.minutes} most={1440} />
      {#if explorer.name}<button type="button" class="outlined" onclick={explorer.resume}>
          Resume (R)
        </button>{/if}
      <button class="main">Explore (S)</button>
    </div>
    <div>
      <button type="button" class="outlined" onclick={() => explorer.ask("setup")}>
        Sign-in and values (O)
      </button>
      <button type="button" class="outlined" onclick={() => explorer.ask("rules")}>Keep away (K)</button>
    </div>
    <p class="hint">An unknown icon can do anything, even delete or pay. Explore with a test account.</p>
  {/if}
</form>

<style>
  form {
    display: grid;
    gap: 8px;
    padding: 10px 14px;
    border-bottom: 1px solid var(--line);
  }

  div {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  div > :global(:first-child) {
    flex: auto;
  }
</style>
