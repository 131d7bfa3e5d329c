<script lang="ts">
  import { again } from "../geometry";
  import { elements } from "../state/elements.svelte";
  import { mirror } from "../state/mirror.svelte";
  import { className, percent } from "../words";
  import ElementRow from "./ElementRow.svelte";

  const listed = $derived(mirror.listed);
  const scoring = $derived(listed?.scene.elements.filter(({ score }) => score >= elements.minScore) ?? []);
  const rows = $derived(scoring.filter((element) => elements.passes(element)));
  const selected = $derived(again(rows, elements.selected));

  const whyEmpty = $derived.by(() => {
    if (!listed?.picture || listed.scene.status === "lost")
      return "Choose a phone, or drop an image on this window.";
    if (!listed.scene.settled) return "Looking…";
    return scoring.length > 0
      ? "Every class here is hidden. Turn one on above."
      : "Nothing scores this high. Lower the score to see more.";
  });
</script>

<header>
  <div class="classes" role="group" aria-label="Classes to show">
    {#each elements.settings.classes as { name, colour } (name)}
      <button
        aria-pressed={!elements.hiddenClasses.has(name)}
        style:--colour={colour}
        onclick={() => elements.toggleClass(name)}
      >
        <i></i>{className(name)}<span class="hint">
          {scoring.filter((element) => element.class === name).length}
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
</header>
{#if listed?.picture && rows.length > 0}
  <ul aria-label="Elements">
    {#each rows as element, index (index)}
      <ElementRow
        {element}
        picture={listed.picture}
        frameWidth={listed.scene.width}
        selected={element === selected}
      />
    {/each}
  </ul>
{:else}
  <p class="hint">{whyEmpty}</p>
{/if}

<style>
  header {
    display: grid;
    gap: 8px;
    padding: 12px 16px;
    border-bottom: 1px solid var(--line);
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

  ul {
    overflow-y: auto;
    padding: 6px 8px;
  }

  p {
    padding: 24px 16px;
    text-align: center;
  }
</style>
