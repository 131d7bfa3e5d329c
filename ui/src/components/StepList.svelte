<script lang="ts">
  import type { SessionView } from "../bindings";
  import { onStepKey } from "../keys";
  import { sessions } from "../state/sessions.svelte";
  import StepRow from "./StepRow.svelte";

  const ROWS_AHEAD = 200;

  const { session }: { session: SessionView } = $props();

  /** By the pointer: in Tauri on Windows, a page that takes dropped files gets no drag events. */
  let dragged = $state.raw<{ from: number; to: number }>();

  const rowOf = ({ target }: Event): number | undefined => {
    const row = target instanceof Element ? target.closest("li")?.dataset.step : undefined;
    return row === undefined ? undefined : Number(row);
  };

  function onpointerdown(event: PointerEvent): void {
    const row = rowOf(event);
    if (row === undefined) return;
    sessions.select(row, event.shiftKey);
    if (event.button === 0 && !event.shiftKey && !sessions.running) dragged = { from: row, to: row };
  }

  function drop(event: PointerEvent): void {
    const { from, to } = dragged ?? {};
    dragged = undefined;
    if (to !== undefined) void sessions.move(from, () => rowOf(event) ?? to);
  }

  function edge(row: number): "above" | "below" | undefined {
    if (sessions.recording && row === session.cursor && !dragged) return "above";
    if (dragged?.to !== row || dragged.from === row) return undefined;
    return row < dragged.from ? "above" : "below";
  }

  const [from, to] = $derived(sessions.range ?? [0, 0]);
  const followed = $derived.by(() => {
    if (sessions.running) return session.steps.findIndex((step) => step.mark === "running");
    return sessions.selected ?? (sessions.recording ? session.cursor - 1 : undefined);
  });

  /** Thousands of rows take much memory, so they are drawn as the list is scrolled or followed down. */
  let reached = $state(0);
  const drawn = $derived(
    Math.max(
      reached,
      followed ?? 0,
      session.steps.findLastIndex((step) => step.mark),
    ) + ROWS_AHEAD,
  );

  function drawMoreInView(end: Element): () => void {
    const observer = new IntersectionObserver((changes) => {
      if (changes.some((change) => change.isIntersecting)) reached = drawn;
    });
    observer.observe(end);
    return () => observer.disconnect();
  }
</script>

<svelte:window onpointerup={drop} />

<div class="steps">
  {#if session.steps.length > 0}
    <ul
      role="listbox"
      aria-label="Steps"
      aria-multiselectable="true"
      aria-activedescendant={sessions.selected === undefined ? undefined : `step-${sessions.selected}`}
      tabindex="0"
      {onpointerdown}
      onpointermove={(event) => dragged && (dragged = { ...dragged, to: rowOf(event) ?? dragged.to })}
      ondblclick={() => !sessions.running && sessions.edit()}
      onkeydown={onStepKey}
    >
      {#each session.steps.slice(0, drawn) as step, index (index)}
        <StepRow
          {step}
          {index}
          selected={index >= from && index < to}
          followed={index === followed}
          edge={edge(index)}
        />
      {/each}
    </ul>
    {#if drawn < session.steps.length}
      {#key drawn}<p class="hint" {@attach drawMoreInView}>{session.steps.length - drawn} more…</p>{/key}
    {/if}
  {/if}
  {#if session.typed > 0}
    <p class="hint" {@attach (hint) => hint.scrollIntoView()}>
      Typing: {session.typed} so far. They become one step when you go on.
    </p>
  {:else if sessions.recording}
    <p class="hint">Click on the phone to go on. T types, and a right click adds a check.</p>
  {:else if session.steps.length === 0}
    <p class="hint">No steps yet. Press Record, or write one with + below.</p>
  {/if}
</div>

<style>
  .steps {
    flex: 1;
    overflow-y: auto;
    padding: 6px;
  }

  ul:focus-visible {
    outline-color: var(--line);
  }

  ul {
    border-radius: var(--radius);
  }

  p {
    padding: 16px 24px;
    text-align: center;
  }
</style>
