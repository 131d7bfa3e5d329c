<script lang="ts">
  import type { ArmView, RigView } from "../../bindings";
  import { rig } from "../../state/rig.svelte";
  import { sources } from "../../state/sources.svelte";
  import Cables from "./Cables.svelte";
  import Jog from "./Jog.svelte";

  const CORNERS = [
    "top left corner",
    "top right corner",
    "bottom right corner",
    "bottom left corner",
    "middle",
  ];
  const { open, arm }: { open: RigView; arm: ArmView } = $props();
  const usual = $derived(
    open.cable ?? (arm.connection.firmware === "demo" ? "demo" : sources.serials[0]?.[0]),
  );
  let serial = $derived(usual);
</script>

<div class="row">
  <button
    class={["outlined", { on: !rig.byHand }]}
    aria-pressed={!rig.byHand}
    onclick={() => (rig.byHand = false)}
  >
    Over ADB
  </button>
  <button
    class={["outlined", { on: rig.byHand }]}
    aria-pressed={rig.byHand}
    onclick={() => (rig.byHand = true)}
  >
    By hand
  </button>
</div>
{#if rig.byHand}
  <p class="hint">
    Point {arm.contacts + 1} of {rig.marks.length}: jog until the stylus just touches
    {#if open.corners}the mark. You may drag the mark onto something that is easy to see.
    {:else}the display's {CORNERS[arm.contacts]}.{/if}
  </p>
  <Jog {arm} />
  <button
    class="outlined"
    disabled={rig.busy || !!arm.halt}
    onclick={() => rig.do({ kind: "contact", at: rig.mark })}
  >
    It touches here
  </button>
{:else if arm.progress !== null}
  <progress aria-label="The calibration" max="100" value={arm.progress}></progress>
  <p class="hint">The stylus feels its way down at twelve points. Esc stops it.</p>
{:else if serial}
  <p class="hint">
    The phone reports where it is touched, so open a page where taps do no harm. The cable can go afterwards.
  </p>
  <div class="row">
    <label>
      <select aria-label="The phone under the arm" bind:value={serial}><Cables chosen={open.cable} /></select>
    </label>
    <button
      class={arm.calibration ? "outlined" : "main"}
      disabled={rig.busy}
      onclick={() => serial && rig.do({ kind: "calibrate", serial })}
    >
      Calibrate
    </button>
  </div>
{:else}
  <p class="hint">
    Plug the phone in with USB debugging on, just for this. For any other phone, calibrate by hand.
  </p>
{/if}
{#if arm.calibration && arm.progress === null}
  {const { worst_mm, mean_mm, sides_mm } = $derived(arm.calibration)}
  <p role="status">
    Off by <b>{mean_mm.toFixed(2)} mm</b> on average and <b>{worst_mm.toFixed(2)} mm</b> at worst, on points
    that were left out of the fit. The screen is {sides_mm.map((mm) => mm.toFixed(0)).join(" × ")} mm.
  </p>
{/if}

<style>
  div.row select {
    margin-top: 0;
  }
</style>
