<!-- The offer to get the text model. -->
<script lang="ts">
  import { sessions } from "../state/sessions.svelte";
  import { sentence } from "../words";

  const { problem }: { problem: string } = $props();
  const percent = $derived(sessions.ui?.text_download ?? null);
</script>

<p class="hint" title={sentence(problem)}>
  Without the text model, steps are found by their looks alone, and no text can be checked.
</p>
{#if percent === null}
  <button type="button" class="outlined" onclick={sessions.getTextModel}>Get it (21 MB)</button>
{:else}
  <progress aria-label="The download" max="100" value={percent}></progress>
{/if}

<style>
  progress {
    flex: none;
    width: 100px;
  }
</style>
