<!-- Steps as they stand in the flow, so that all which the file can say can be said here. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { sessions } from "../state/sessions.svelte";
  import { TEMPLATES, wrapped } from "../templates";
  import Dialog from "./Dialog.svelte";
  import YamlEditor from "./YamlEditor.svelte";

  interface Props {
    from: number;
    to: number;
    /** The start of a block to put them in. */
    block: string | undefined;
  }

  const { from, to, block }: Props = $props();
  const isNew = $derived(from === to);
  const now = $derived(
    sessions.steps
      .slice(from, to)
      .map((step) => step.source)
      .join("\n"),
  );
  const was = untrack(() => now);
  let source = $state(untrack(() => (isNew ? (TEMPLATES.Tap ?? "") : block ? wrapped(block, was) : was)));
  const title = $derived(
    isNew ? "Add a step" : to - from > 1 ? `Edit steps ${from + 1} to ${to}` : `Edit step ${to}`,
  );

  async function work(): Promise<void> {
    if (now !== was)
      throw new Error("another program has changed this step. Copy your text, cancel, and edit it again");
    await sessions.splice(from, to, source);
  }
</script>

<Dialog {title} action={isNew ? "Add" : "Save"} {work} roomy>
  {#if isNew}
    <label>
      Start from
      <select value={TEMPLATES.Tap} onchange={({ currentTarget }) => (source = currentTarget.value)}>
        {#each Object.entries(TEMPLATES) as [name, template] (name)}<option value={template}>
            {name}
          </option>{/each}
      </select>
    </label>
  {/if}
  <YamlEditor bind:source />
  <p class="hint">
    Any step takes <code>optional: true</code> and <code>timeout: 20s</code>, each on a line of its own. Ctrl
    Space lists what fits.
  </p>
</Dialog>
