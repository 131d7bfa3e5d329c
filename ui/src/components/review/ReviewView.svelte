<script lang="ts">
  import { untrack } from "svelte";
  import { review } from "../../state/review.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import { toast } from "../../state/toast.svelte";
  import FramePanel from "./FramePanel.svelte";
  import FrameStage from "./FrameStage.svelte";
  import Queue from "./Queue.svelte";

  const source = $derived(`${sessions.ui?.workspace}\n${sessions.ui?.model}`);

  $effect(() => {
    if (source) untrack(() => review.enter()).catch(toast.fail);
  });
</script>

<Queue />
{#if review.editor}
  <FrameStage editor={review.editor} />
  <FramePanel editor={review.editor} />
{:else}
  <main class="wide">
    {#if review.frames?.length === 0}
      <h1>Nothing to review yet</h1>
      <p>
        Frames come here by themselves when a click hits no box, a replay finds its target only by its look,
        or the detector is unsure. To add one yourself, press <b>M</b> in the mirror.
      </p>
    {/if}
  </main>
{/if}

<style>
  main {
    display: grid;
    place-content: center;
    gap: 8px;
    text-align: center;
  }

  h1 {
    font-size: 16px;
  }

  p {
    max-width: 420px;
    color: var(--muted);
  }
</style>
