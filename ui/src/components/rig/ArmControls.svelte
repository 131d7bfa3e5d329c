<!-- Stays in sight for as long as a rig is open. -->
<script lang="ts">
  import type { RigView } from "../../bindings";
  import { rig } from "../../state/rig.svelte";
  import { view } from "../../state/view.svelte";
  import { sentence } from "../../words";
  import LivePhoto from "./LivePhoto.svelte";
  import StopArm from "./StopArm.svelte";

  const { open }: { open: RigView } = $props();
</script>

<section aria-label="The rig" aria-busy={rig.busy}>
  {#if open.camera && !rig.showsPhoto && (view.showsPhone || view.current === "Explore")}<div class="inset">
      <LivePhoto />
    </div>{/if}
  {#if open.arm}
    {#if open.arm.halt && !rig.busy}
      <p class="hint message" role="status">{sentence(open.arm.halt)}</p>
      {#if open.arm.limits && !open.arm.connection.homes}
        <p class="hint">This arm does not home. Put the stylus at its parking place first.</p>
      {/if}
      <button class="outlined" onclick={rig.start}>{rig.startLabel}</button>
    {:else if open.arm.calibration && open.arm.stylus.slow}
      <p class="hint">Slow until a run has passed.</p>
    {/if}
    <StopArm />
  {/if}
</section>

<style>
  section {
    display: grid;
    gap: 8px;
    margin-top: auto;
    padding: 10px 12px;
    border-top: 1px solid var(--line);
  }

  section:empty {
    display: none;
  }

  .inset {
    position: relative;
    height: 158px;
  }

  .message {
    max-height: 90px;
    overflow-y: auto;
    color: var(--warning);
  }
</style>
