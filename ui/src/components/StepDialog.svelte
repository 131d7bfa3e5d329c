<!-- A step as it stands in the flow, so that all which the file can say can be said here. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { sessions } from "../state/sessions.svelte";
  import { TEMPLATES } from "../templates";
  import Dialog from "./Dialog.svelte";

  const { from, to }: { from: number; to: number } = $props();
  const isNew = $derived(from === to);
  const was = untrack(() => (isNew ? "" : (sessions.steps[from]?.source ?? "")));
  let source = $state(untrack(() => (isNew ? (TEMPLATES.Tap ?? "") : was)));

  async function work(): Promise<void> {
    if (!isNew && sessions.steps[from]?.source !== was)
      throw new Error("another program has changed this step. Copy your text, cancel, and edit it again");
    await sessions.request({ kind: "splice", from, to, source });
    sessions.select(from);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
  }
</script>

<Dialog title={isNew ? "Add a step" : `Edit step ${to}`} action={isNew ? "Add" : "Save"} {work}>
  {#if isNew}
    <label>
      Start from
      <select bind:value={source}>
        {#each Object.entries(TEMPLATES) as [name, template] (name)}<option value={template}>
            {name}
          </option>{/each}
      </select>
    </label>
  {/if}
  <textarea aria-label="The step, in YAML" rows="6" spellcheck="false" bind:value={source} {onkeydown}
  ></textarea>
  <p class="hint">
    Any step takes <code>optional: true</code> and <code>timeout: 20s</code>, each on a line of its own.
  </p>
</Dialog>

<style>
  textarea {
    height: auto;
    padding: 8px 12px;
    font-family: monospace;
    resize: vertical;
  }
</style>
