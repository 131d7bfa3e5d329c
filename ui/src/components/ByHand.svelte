<!-- A set-up step that a rig with no cable cannot do. -->
<script lang="ts">
  import type { Answer } from "../bindings";
  import { sessions } from "../state/sessions.svelte";

  const { step }: { step: string } = $props();
  const answer = (reply: Answer): void => void sessions.do({ kind: "answer", reply });
</script>

<section role="alert">
  <p class="message"><b>Do this on the phone:</b> {step}</p>
  <button class="main" onclick={() => answer("done")}>It is done</button>
  <button class="outlined" onclick={() => answer("skip")}>Skip it</button>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
    padding: 10px 12px;
    background: var(--accent-soft);
  }

  p {
    grid-column: 1 / -1;
  }
</style>
