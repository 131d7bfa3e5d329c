<script lang="ts">
  import { elements } from "../../state/elements.svelte";
  import { inspector } from "../../state/inspector.svelte";
  import { className, percent } from "../../words";
</script>

<section>
  <div class="classes" role="group" aria-label="Classes to show">
    {#each elements.settings.classes as { name, colour } (name)}
      <button
        aria-pressed={!elements.hiddenClasses.has(name)}
        style:--colour={colour}
        onclick={() => elements.toggleClass(name)}
      >
        <i></i>{className(name)}<span class="hint">
          {inspector.all.filter(({ element }) => element?.class === name).length}
        </span>
      </button>
    {/each}
  </div>
  <label>
    Minimum confidence
    <input
      type="range"
      min={elements.settings.lowest_score.toFixed(2)}
      max="0.95"
      step="0.05"
      bind:value={elements.minScore}
    />
    <span>{percent(elements.minScore)}</span>
  </label>
</section>

<style>
  section {
    display: grid;
    gap: 8px;
    padding: 0 16px 8px;
  }

  label {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 10px;
  }

  .classes {
    display: grid;
    grid-template-columns: 1fr 1fr;
    margin: 0 -6px;
  }

  button {
    padding: 3px 6px;
    gap: 6px;
    white-space: nowrap;
  }

  button span {
    margin-left: auto;
  }

  i {
    flex: none;
    width: 11px;
    height: 11px;
    border: 2px solid var(--colour);
    border-radius: 3px;
    background: var(--colour);
  }

  [aria-pressed="false"] {
    color: var(--muted);
    text-decoration: line-through;
  }

  [aria-pressed="false"] i {
    background: none;
  }

  input {
    flex: 1;
    min-width: 0;
  }

  label span {
    width: 4ch;
    text-align: right;
  }
</style>
