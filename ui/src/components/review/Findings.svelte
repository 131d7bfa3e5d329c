<!-- What is suggested on a frame, what the detector nearly saw, and what it gets wrong. -->
<script lang="ts">
  import type { MistakeKind } from "../../bindings";
  import type { Editor } from "../../state/editor.svelte";
  import { review } from "../../state/review.svelte";
  import { className, MISTAKES, percent, REASONS } from "../../words";

  const { editor }: { editor: Editor } = $props();
  const KINDS = Object.keys(MISTAKES) as MistakeKind[];
</script>

{#if editor.complete}
  <section aria-label="The detector's mistakes">
    <button
      aria-pressed={editor.showsMistakes}
      class={{ on: editor.showsMistakes }}
      onclick={() => (editor.showsMistakes = !editor.showsMistakes)}
    >
      <h2>Show the detector's mistakes</h2>
      <kbd>X</kbd>
    </button>
    {#each KINDS as kind (kind)}
      <p>
        <i class="swatch" style:background={MISTAKES[kind].colour}></i>{MISTAKES[kind].name}
        <kbd>{editor.mistakes.filter((mistake) => mistake.kind === kind).length}</kbd>
      </p>
    {/each}
  </section>
{/if}
{#if editor.suggestions.length > 0}
  <section aria-label="Suggestions">
    <button onclick={() => editor.inTurn(() => editor.acceptSuggestions())}>
      <h2>Suggestions: {editor.suggestions.length}</h2>
      {#if editor.likely.length > 0}
        <kbd>
          A accepts {editor.likely.length} sure
        </kbd>
      {/if}
    </button>
    <ul>
      {#each editor.suggestions as { annotation, reason } (annotation)}
        {const on = $derived(annotation === editor.selected)}
        <li {@attach (row) => (on ? row.scrollIntoView({ block: "nearest" }) : undefined)}>
          <button class={{ on }} tabindex="-1" onclick={() => editor.inTurn(() => editor.select(annotation))}>
            <i class="swatch" style:background={review.colour(annotation.class)}></i>
            {annotation.standing === "rejected" ? "Remove" : "Add"}
            {className(annotation.class)}
            {#if !on}<kbd>{reason ? REASONS[reason] : "As you did before"}</kbd>{/if}
          </button>
          {#if on}
            <div>
              <button class="outlined" onclick={() => editor.inTurn(() => editor.accept())}>
                Accept (Enter)
              </button>
            </div>
          {/if}
        </li>
      {/each}
    </ul>
  </section>
{/if}
{#if editor.spot || editor.faint.length > 0}
  <section aria-label="Below the threshold">
    <p><b class="hint">Seen here, with low confidence</b></p>
    {#each editor.faint as element (element)}
      <button onclick={() => editor.inTurn(() => editor.add(element.box, element.class))}>
        <i class="swatch" style:background={review.colour(element.class)}></i>{className(element.class)}
        <kbd>{percent(element.score)}</kbd>
      </button>
    {:else}
      <p class="hint">Nothing at all. Draw a box if something is there.</p>
    {/each}
  </section>
{/if}

<style>
  button,
  p {
    display: flex;
    align-items: center;
    gap: 6px;
    width: 100%;
    padding: 3px 8px;
  }

  div {
    padding: 2px 8px 6px 25px;
  }

  ul {
    max-height: 150px;
    overflow-y: auto;
  }
</style>
