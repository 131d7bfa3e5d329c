<script lang="ts">
  import { untrack } from "svelte";
  import { review } from "../../state/review.svelte";
  import type { Question } from "../../state/sessions.svelte";
  import { count } from "../../words";
  import Dialog from "../Dialog.svelte";

  const { question }: { question: Question } = $props();
  let name = $state(untrack(() => (question.kind === "icon" ? question.name : "")));
</script>

{#if question.kind === "class"}
  <Dialog title="A class of your own" action="Add" work={() => review.addClass(name)}>
    <label>
      Name
      <input required placeholder="Slider" bind:value={name} />
    </label>
    <p class="hint">The selected box gets it. The detector learns it at the next retraining.</p>
  </Dialog>
{:else if question.kind === "icon"}
  <Dialog title="Name this icon" action="Save" work={() => review.teachIcon(name)}>
    <label>
      Name
      <input placeholder="wallet" bind:value={name} />
    </label>
    <p class="hint">
      It gets this name on every screen, with no retraining. Leave it empty to forget your name.
    </p>
  </Dialog>
{:else if question.kind === "discard"}
  <Dialog title="Discard this frame?" action="Discard" work={() => review.remove()}>
    <p>Its picture and its labels are deleted. This cannot be undone.</p>
  </Dialog>
{:else if question.kind === "problems"}
  <Dialog wide title={question.title}>
    <h2>{count(question.problems.length, question.noun ?? "problem")}</h2>
    <p class="message">{question.problems.join("\n")}</p>
  </Dialog>
{/if}

<style>
  .message {
    max-width: 760px;
    max-height: 50vh;
    overflow-y: auto;
    white-space: pre-line;
  }
</style>
