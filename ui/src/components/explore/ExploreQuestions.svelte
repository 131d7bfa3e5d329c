<script lang="ts">
  import { untrack } from "svelte";
  import { explorer } from "../../state/explorer.svelte";
  import { sessions, type Question } from "../../state/sessions.svelte";
  import Dialog from "../Dialog.svelte";
  import PartDialog from "./PartDialog.svelte";
  import RulesDialog from "./RulesDialog.svelte";
  import SetupDialog from "./SetupDialog.svelte";

  const { question }: { question: Extract<Question, { kind: "explore" | "unread" }> } = $props();
  const asked = untrack(() => question);
  let name = $state(`Go to ${explorer.screen?.name.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`);
</script>

{#if asked.kind === "unread"}
  <Dialog
    title="Explore without reading?"
    action="Explore anyway"
    work={() => Promise.resolve((explorer.withoutText = true))}
    after={() => explorer.send(asked.task)}
  >
    <p>Without the text model, Delete and Pay look like any other button, and may be touched.</p>
    {#if typeof sessions.ui?.text_download === "number"}
      <progress aria-label="Downloading" max="100" value={sessions.ui.text_download}></progress>
    {:else if sessions.ui?.text_problem}
      <button type="button" class="outlined" onclick={sessions.getTextModel}>
        Get the text model (21 MB)
      </button>
    {:else}
      <p>It is there now, so forbidden words will be read.</p>
    {/if}
  </Dialog>
{:else if asked.about === "way"}
  <Dialog
    title="Save the way as a test"
    action="Save"
    work={() => Promise.resolve()}
    after={() => explorer.saveWay(name)}
  >
    <label>Name<input required bind:value={name} /></label>
    <p class="hint">The app is started, the way is walked, and the test is replayed before it is kept.</p>
  </Dialog>
{:else if asked.about === "part"}
  <PartDialog />
{:else if asked.about === "rules"}
  <RulesDialog />
{:else}
  <SetupDialog />
{/if}
