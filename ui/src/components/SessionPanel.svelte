<script lang="ts">
  import Back from "@lucide/svelte/icons/chevron-left";
  import Record from "@lucide/svelte/icons/circle-dot";
  import More from "@lucide/svelte/icons/ellipsis";
  import Secret from "@lucide/svelte/icons/key-round";
  import Play from "@lucide/svelte/icons/play";
  import Redo from "@lucide/svelte/icons/redo-2";
  import Stop from "@lucide/svelte/icons/square";
  import Undo from "@lucide/svelte/icons/undo-2";
  import type { SessionView } from "../bindings";
  import { input } from "../state/input.svelte";
  import { menu } from "../state/menu.svelte";
  import { plan } from "../state/plan.svelte";
  import { sessions } from "../state/sessions.svelte";
  import { toast } from "../state/toast.svelte";
  import { CONTROL, sentence, stepName } from "../words";
  import ByHand from "./ByHand.svelte";
  import StepList from "./StepList.svelte";
  import StepTools from "./StepTools.svelte";
  import TextModel from "./TextModel.svelte";
  import Tool from "./Tool.svelte";

  const { session }: { session: SessionView } = $props();
  const { running, recording, ui } = $derived(sessions);

  function openMenu({ currentTarget }: MouseEvent & { currentTarget: HTMLElement }): void {
    const { left, bottom } = currentTarget.getBoundingClientRect();
    const items = [
      { label: "Edit the whole file", act: sessions.editFile },
      { label: "Rename", act: () => (sessions.question = { kind: "rename" }) },
      { label: "Duplicate", act: () => sessions.do({ kind: "duplicate" }) },
      { label: "Delete", act: () => (sessions.question = { kind: "delete" }) },
      { label: "Export for an arm", act: plan.show },
      { label: "Export to Maestro", act: () => sessions.export("maestro").catch(toast.fail) },
      { label: "Export to Appium", act: () => sessions.export("appium").catch(toast.fail) },
      { label: "Export to Maestro, for iOS", act: () => sessions.export("maestro_ios").catch(toast.fail) },
      { label: "Export to Appium, for iOS", act: () => sessions.export("appium_ios").catch(toast.fail) },
      { label: "Save a bug report", keys: `${CONTROL} B`, act: sessions.saveBugReport },
      { label: "Forget typed secrets and values", act: () => sessions.do({ kind: "forget_values" }) },
    ];
    menu.current = { at: [left, bottom], groups: [{ items }] };
  }
</script>

<header>
  <div class="title">
    <Tool name="All tests" Icon={Back} disabled={running} onclick={() => sessions.do({ kind: "close" })} />
    <h2 title={session.name}>{session.name}</h2>
    <Tool
      name="Undo"
      keys="{CONTROL} Z"
      Icon={Undo}
      disabled={running || !session.can_undo}
      onclick={sessions.undo}
    />
    <Tool
      name="Redo"
      keys="{CONTROL} Y"
      Icon={Redo}
      disabled={running || !session.can_redo}
      onclick={sessions.redo}
    />
    <Tool name="More" Icon={More} disabled={running} onclick={openMenu} />
  </div>
  <div class="modes">
    {#if recording}
      <button class="main recording" title="{CONTROL} R" onclick={sessions.toggleRecording}>
        <Stop size={14} />Stop recording
      </button>
      <button
        class={["outlined", { on: session.secret }]}
        aria-pressed={session.secret}
        title="S. What is typed is kept as a variable, and never saved"
        onclick={sessions.toggleSecret}
      >
        <Secret size={16} />Secret {session.secret ? "on" : "off"}
      </button>
    {:else}
      <button
        class="outlined"
        disabled={running || !input.possible}
        title="{CONTROL} R"
        onclick={sessions.toggleRecording}
      >
        <Record size={16} color="var(--bad)" />Record{#if sessions.recordsAfter !== undefined}&nbsp;after {sessions.recordsAfter +
            1}{/if}
      </button>
      {#if running}
        <button class="main" title="Esc" onclick={sessions.stop}><Stop size={14} />Stop</button>
      {:else}
        <button class="main" disabled={session.steps.length === 0} title="F5" onclick={sessions.runAll}>
          <Play size={15} />Run all
        </button>
      {/if}
    {/if}
  </div>
</header>
{#if session.problem}<p class="notice message failed" role="status">{sentence(session.problem)}</p>{/if}
{#if ui?.text_problem}
  <div class="notice"><TextModel problem={ui.text_problem} /></div>
{/if}
{#if ui?.asking}<ByHand step={ui.asking} />{/if}
<StepList {session} />
{#if session.failed}
  <div class="notice">
    <p class="failed">{stepName(session.failed.step)} failed.</p>
    <button class="outlined" onclick={() => (sessions.question = { kind: "failure" })}>See why</button>
  </div>
{:else if session.verdict}
  <p class="notice verdict" role="status">{session.verdict}</p>
{/if}
<StepTools />

<style>
  header {
    padding: 6px 12px 12px;
    border-bottom: 1px solid var(--line);
  }

  .title {
    display: flex;
    align-items: center;
    margin: 0 -6px 6px;
  }

  h2 {
    flex: 1;
    overflow: hidden;
    color: inherit;
    font-size: 14px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .modes {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }

  .recording {
    --accent: var(--bad);
  }

  .verdict {
    font-weight: 600;
  }

  .notice {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 10px;
    padding: 8px 12px;
    background: var(--hover);
  }
</style>
