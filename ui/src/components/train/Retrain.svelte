<script lang="ts">
  import { job } from "../../state/job.svelte";
  import { review } from "../../state/review.svelte";
  import { train } from "../../state/train.svelte";
  import { count } from "../../words";
  import Minutes from "../Minutes.svelte";

  /** With fewer, no two screens can be held out to judge the model. */
  const ENOUGH_FRAMES = 8;

  const [complete, partial] = $derived([review.at("complete"), review.at("partial")]);
  const curve = $derived(job.progress?.curve ?? []);
  const points = $derived.by(() => {
    const most = Math.max(...curve.map(([, loss]) => loss), 1e-6);
    return curve.map(([done, loss]) => `${done},${1 - (0.95 * loss) / most}`).join(" ");
  });
  const left = $derived.by(() => {
    const seconds = Math.ceil(job.progress?.seconds_left ?? (train.minutes ?? 0) * 60);
    return seconds > 0
      ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`
      : "Comparing…";
  });

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void train.retrain();
  }
</script>

{#if job.kind === "retrain"}
  <div class="row">
    <p><b>Retraining: {left}</b><span class="hint">You can go on testing meanwhile.</span></p>
    <button class="outlined" onclick={job.cancel}>Cancel (C)</button>
  </div>
  <progress aria-label="Retraining" value={job.progress?.done ?? 0}></progress>
  <figure>
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><polyline {points} /></svg>
    <figcaption class="hint">How far it is from your corrections. Lower is better.</figcaption>
  </figure>
{:else}
  <form class="row" {onsubmit}>
    <p>
      {#if complete + partial === 0}
        <b>Nothing to learn from yet</b>
        <span class="hint">
          Correct a few frames under Review first. Ten different screens are a good start.
        </span>
      {:else}
        <b>{count(complete, "complete frame")}{partial > 0 ? ` and ${partial} partly reviewed` : ""}</b>
        <span class="hint">
          {complete < ENOUGH_FRAMES
            ? `It learns from these, but needs ${ENOUGH_FRAMES} complete frames of different screens to tell if it is better.`
            : "It learns from most, and is judged on screens that it has not seen."}
        </span>
      {/if}
    </p>
    <Minutes bind:value={train.minutes} most={600} />
    <button class="main" disabled={complete + partial === 0 || !!job.kind}>Retrain (R)</button>
  </form>
  {#if train.problem}<p class="message failed" role="alert">{train.problem}</p>{/if}
{/if}

<style>
  .row {
    display: flex;
    align-items: center;
    gap: 14px;
  }

  .row p {
    display: grid;
    flex: 1;
  }

  svg {
    display: block;
    width: 100%;
    height: 110px;
    border: solid var(--line);
    border-width: 0 0 1px 1px;
  }

  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    vector-effect: non-scaling-stroke;
  }

  .failed {
    white-space: pre-line;
  }
</style>
