<script lang="ts">
  import { input } from "../../state/input.svelte";
  import { inspector } from "../../state/inspector.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import { sentence } from "../../words";

  const { probed, tried, running } = $derived(inspector);
  const probe = $derived(probed?.probe);
  const [words, isBad] = $derived.by(() => {
    if (tried) return [sentence(tried.message), !tried.has_passed];
    if (!probe) return [probed?.problem ?? "", true];
    return [
      probe.answer === "found" ? "Found." : sentence(probe.reason),
      ![null, "found"].includes(probe.answer),
    ];
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void inspector.run();
  }
</script>

<form onsubmit={(event) => event.preventDefault()}>
  <textarea
    aria-label="A selector or a step to try"
    placeholder="Try a selector or a step, such as&#10;tap: &lbrace; text: Add, near: Ivy &rbrace;"
    rows={Math.max(2, inspector.source.split("\n").length)}
    spellcheck="false"
    bind:value={inspector.source}
    {onkeydown}></textarea>
  {#if inspector.source.trim()}
    <p class={["message", { failed: isBad }]} role="status">{running ? "Running…" : words}</p>
    <div>
      <button
        type="button"
        class="outlined"
        disabled={!probe || sessions.running}
        onclick={() => probe && sessions.insert(probe.step)}
      >
        Add as a step
      </button>
      {#if running}
        <button type="button" class="main" title="Esc" onclick={sessions.stop}>Stop</button>
      {:else}
        <button
          type="button"
          class="main"
          title="Ctrl Enter. A selector is tapped"
          disabled={!probe || !input.possible || sessions.running}
          onclick={inspector.run}
        >
          Run it
        </button>
      {/if}
    </div>
  {/if}
</form>

<style>
  form {
    display: grid;
    gap: 6px;
    padding: 10px 12px;
    border-bottom: 1px solid var(--line);
  }

  textarea {
    max-height: 120px;
    padding: 6px 8px;
    font: var(--small) var(--code);
    resize: none;
  }

  p {
    min-height: 1lh;
    max-height: 5lh;
    overflow-y: auto;
  }

  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
</style>
