<script lang="ts">
  import type { FailedStep } from "../bindings";
  import type { Point } from "../geometry";
  import { sessions } from "../state/sessions.svelte";
  import { sentence, stepName } from "../words";
  import Dialog from "./Dialog.svelte";
  import PointPicker from "./PointPicker.svelte";

  const { failed }: { failed: FailedStep } = $props();
  // Nothing is ringed until the user clicks, since the likeliest element is often another row's.
  let at = $state.raw<Point>();

  async function accept(): Promise<void> {
    const step = failed.step;
    if (!at || !(await sessions.do({ kind: "accept", at }))) return;
    sessions.question = undefined;
    sessions.select(step ?? 0);
  }

  async function waitLonger(step: number): Promise<void> {
    sessions.question = undefined;
    if (await sessions.do({ kind: "wait_longer", step })) await sessions.run(step, Infinity);
  }
</script>

<Dialog
  title="{stepName(failed.step)} failed: {failed.sentence}"
  action="Retry"
  after={() => sessions.run(failed.step ?? 0, Infinity)}
  wide
>
  {#snippet buttons()}
    {#if at}<button type="button" class="outlined" onclick={accept}>Accept the new look</button>{/if}
    {#if failed.step !== null}{const step = $derived(failed.step)}<button
        type="button"
        class="outlined"
        title="Raises this step's timeout, and retries"
        onclick={() => waitLonger(step)}
      >
        Wait longer
      </button>{/if}
  {/snippet}
  <p class="message failed">{sentence(failed.message)}</p>
  <div class="screens" style:--pictures={Math.max(2, failed.comparisons.length + 1)}>
    {#each failed.comparisons as [caption, picture] (caption)}
      <figure>
        <figcaption><h2>{caption}</h2></figcaption>
        <img alt={caption} src={picture} />
      </figure>
    {/each}
    {#if failed.actual}
      <figure>
        <figcaption><h2>Actual</h2></figcaption>
        <PointPicker
          alt="The screen when the step failed"
          src={failed.actual}
          disabled={!failed.can_accept}
          bind:at
        />
      </figure>
    {/if}
  </div>
  {#if failed.can_accept}
    <p class="hint">
      {at
        ? "Accepting makes the ringed element this step's target. Click to ring another."
        : "Retry goes on from this step. If the target is there with a new look, click it."}
    </p>
  {/if}
</Dialog>

<style>
  .screens {
    display: flex;
    justify-content: center;
    gap: 16px;
  }

  /* The pictures give the dialog its width, and the words wrap to it. */
  p {
    width: 0;
    min-width: 100%;
  }

  figure :global(img) {
    display: block;
    max-width: calc(84vw / var(--pictures));
    max-height: calc(100vh - 270px);
    margin-top: 4px;
    border-radius: 6px;
    outline: 1px solid var(--line);
  }
</style>
