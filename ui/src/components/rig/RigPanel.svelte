<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import type { RigView } from "../../bindings";
  import { rig, type Step } from "../../state/rig.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import ArmStep from "./ArmStep.svelte";
  import CalibrateStep from "./CalibrateStep.svelte";
  import GesturesStep from "./GesturesStep.svelte";
  import KeyboardStep from "./KeyboardStep.svelte";
  import LimitsStep from "./LimitsStep.svelte";
  import PictureStep from "./PictureStep.svelte";
  import StylusStep from "./StylusStep.svelte";

  interface Listed {
    step: Step;
    name: string;
    done: boolean;
    ready: boolean;
  }

  function steps({ camera, corners, cable, arm, pages, gestures }: RigView): Listed[] {
    const [sees, touches] = [camera ? !!corners : !!cable, !!arm?.calibration];
    return [
      { step: "picture", name: "Picture", done: sees, ready: true },
      { step: "arm", name: "Arm", done: !!arm?.is_connected, ready: true },
      { step: "limits", name: "Surface and limits", done: !!arm?.limits, ready: !!arm?.is_connected },
      { step: "calibrate", name: "Calibration", done: touches, ready: !!arm?.limits },
      { step: "keyboard", name: "Keyboard", done: pages.length > 0, ready: sees && touches },
      { step: "gestures", name: "Gestures", done: Object.keys(gestures).length > 0, ready: sees && touches },
      { step: "stylus", name: "Stylus", done: touches, ready: !!arm },
    ];
  }

  const listed = $derived(rig.open ? steps(rig.open) : []);
  const next = $derived(
    listed.slice(listed.findIndex(({ step }) => step === rig.step) + 1).find(({ ready }) => ready),
  );
  const create = (): void => void (sessions.question = { kind: "rig" });
</script>

<aside class="rig right" aria-label="The rig's set-up">
  <header>
    <h2>{rig.open ? (rig.open.is_saved ? rig.open.name : "Demo rig") : "Rigs"}</h2>
    <button class={rig.open ? "outlined" : "main"} onclick={create}>New rig</button>
  </header>
  {#if rig.open}
    {const open = $derived(rig.open)}
    <ol>
      {#each listed as { step, name, done, ready }, index (step)}
        <li>
          <button
            class="step"
            aria-expanded={rig.step === step}
            disabled={!ready}
            onclick={() => (rig.step = step)}
          >
            <i class={{ done }}>
              {#if done}<Check size={13} aria-label="Done" />{:else}{index + 1}{/if}
            </i>{name}
          </button>
          {#if rig.step === step}
            <div class="body">
              {#key open.name}
                {#if step === "picture"}<PictureStep {open} />
                {:else if step === "arm"}{#if rig.equipment}<ArmStep
                      arm={open.arm}
                      equipment={rig.equipment}
                    />{/if}
                {:else if step === "keyboard"}<KeyboardStep {open} />
                {:else if step === "gestures"}<GesturesStep {open} />
                {:else if open.arm && step === "limits"}<LimitsStep arm={open.arm} />
                {:else if open.arm && step === "calibrate"}<CalibrateStep {open} arm={open.arm} />
                {:else if open.arm}<StylusStep stylus={open.arm.stylus} />{/if}
              {/key}
              {#if rig.problem}<p class="message failed" role="alert">{rig.problem}</p>{/if}
              {#if done && !open.teaching}
                <button
                  class="main"
                  disabled={rig.busy}
                  onclick={() => (next ? (rig.step = next.step) : rig.toggleView())}
                >
                  {next ? `Next: ${next.name}` : "Go to the mirror"}
                </button>
              {/if}
            </div>
          {/if}
        </li>
      {/each}
    </ol>
    <p class="hint foot">
      {open.is_saved ? "Each step is saved as you make it." : "Changes to the demo rig are not saved."}
    </p>
  {:else}
    <p class="hint empty">
      A rig is a camera over a phone, an arm with a stylus, or both. Choose one in the list, or set a new one
      up in about five minutes. With no hardware, choose the demo camera and the demo arm.
    </p>
  {/if}
</aside>

<style>
  header {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 6px 12px;
    border-bottom: 1px solid var(--line);
  }

  h2 {
    flex: 1;
    overflow: hidden;
    color: inherit;
    font-size: 14px;
    text-overflow: ellipsis;
  }

  ol {
    overflow-y: auto;
    padding: 6px;
    list-style: none;
  }

  .step {
    width: 100%;
    padding: 4px 6px;
  }

  [aria-expanded="true"] {
    font-weight: 600;
  }

  i {
    display: grid;
    place-items: center;
    width: 20px;
    height: 20px;
    border: 1px solid var(--muted);
    border-radius: 50%;
    font-size: var(--small);
    font-style: normal;
    line-height: 1;
  }

  .done {
    border-color: var(--good);
    background: var(--good);
    color: var(--panel);
  }

  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 4px 8px 12px;
  }

  .body :global(.row) {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .body :global(.row > :is(label, span, .outlined, .main):not(.narrow)) {
    flex: 1;
  }

  .foot {
    margin-top: auto;
    padding: 8px 14px;
  }

  .empty {
    padding: 24px;
    text-align: center;
  }
</style>
