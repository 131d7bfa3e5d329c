<script lang="ts">
  import type { Landmark, ArmView } from "../../bindings";
  import { rig } from "../../state/rig.svelte";
  import Jog from "./Jog.svelte";

  const LANDMARKS: [Landmark, string, string][] = [
    ["area", "Work area", "Just beyond each corner of the display"],
    ["surface", "Surface", "Just touching the middle of the screen"],
    ["park", "Parking place", "5 mm up or more, and well clear"],
  ];

  const { arm }: { arm: ArmView } = $props();
  let below = $state(3);
  const count = (wanted: Landmark): number => arm.marked.filter(([landmark]) => landmark === wanted).length;
  const complete = $derived(count("area") > 1 && count("surface") > 0 && count("park") > 0);
</script>

<Jog {arm} />
{#if arm.limits}
  {const [least, most] = $derived(arm.limits)}
  <p class="hint">
    The arm stays within {least
      .map((mm, axis) => `${"XYZ"[axis]} ${mm.toFixed(1)} to ${most[axis]?.toFixed(1)}`)
      .join(", ")} mm.
  </p>
  <div class="row">
    <button class="outlined" disabled={rig.busy} onclick={() => rig.do({ kind: "park" })}>Park</button>
    <button
      class="outlined"
      disabled={rig.busy}
      title="This also drops the calibration"
      onclick={() => rig.do({ kind: "forget_limits" })}
    >
      Teach again
    </button>
  </div>
{:else}
  {#each LANDMARKS as [landmark, name, where] (landmark)}
    {const marks = $derived(count(landmark))}
    <div class="row">
      <span>
        {name}{marks === 0 ? "" : landmark === "area" ? ` ✓ ${marks}` : " ✓"}<small class="hint">
          {where}
        </small>
      </span>
      <button
        class="outlined narrow"
        disabled={!!arm.halt}
        onclick={() => rig.do({ kind: "mark", landmark })}
      >
        Mark
      </button>
    </div>
  {/each}
  <button class="outlined" disabled={arm.marked.length === 0} onclick={() => rig.do({ kind: "undo_mark" })}>
    Undo the last mark
  </button>
  <div class="row">
    <span>Lowest Z, in mm under the surface</span>
    <input aria-label="Lowest Z" type="number" min="0.5" max="10" step="0.5" bind:value={below} />
  </div>
  <button
    class="main"
    disabled={!complete || rig.busy}
    onclick={() => rig.do({ kind: "use_limits", below_mm: below })}
  >
    Use these limits
  </button>
{/if}

<style>
  small {
    display: block;
  }

  .narrow,
  div.row > input {
    flex: 0 0 64px;
    width: 64px;
  }
</style>
