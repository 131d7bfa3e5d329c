<script lang="ts">
  import { untrack } from "svelte";
  import { review } from "../../state/review.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import { toast } from "../../state/toast.svelte";
  import { train } from "../../state/train.svelte";
  import { sentence } from "../../words";
  import Models from "./Models.svelte";
  import ReportCard from "./ReportCard.svelte";
  import Retrain from "./Retrain.svelte";

  const workspace = $derived(sessions.ui?.workspace);
  const problem = $derived(sessions.ui?.model_problem);
  const { name, report } = $derived(train.shown);
  const isNewest = $derived(name !== null && name === train.models[0]?.name);

  $effect(() => {
    if (workspace) untrack(() => Promise.all([train.enter(), review.list()])).catch(toast.fail);
  });
</script>

<Models />
<main class="wide">
  <div class="card"><Retrain /></div>
  {#if problem}<p class="card message failed" role="alert">{sentence(problem)}</p>{/if}
  <article class="card">
    <header>
      <h1 class="message">{name ?? "Built-in model"}</h1>
      {#if name === train.inUse && !problem}
        <b>In use</b>
      {:else}
        <button class={isNewest && report?.judgement !== "worse" ? "main" : "outlined"} onclick={train.adopt}>
          {isNewest ? "Adopt" : "Go back to this model"} (A)
        </button>
      {/if}
    </header>
    {#if report}
      <ReportCard {report} />
    {:else}
      <p class="hint">
        {name === null
          ? "Every retraining starts from this model, and learns from all the frames that you have reviewed."
          : "This model was not made here, so it has no report."}
      </p>
    {/if}
  </article>
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 12px;
    overflow-y: auto;
    padding: 14px 18px;
  }

  .card {
    display: grid;
    gap: 12px;
    width: 100%;
    max-width: 1500px;
    padding: 14px 18px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--panel);
  }

  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 32px;
  }

  h1 {
    font-size: 16px;
  }

  b {
    color: var(--good);
  }
</style>
