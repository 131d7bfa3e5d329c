<script lang="ts">
  import type { ArmView } from "../../bindings";
  import { JOG_STEPS_MM, rig } from "../../state/rig.svelte";

  const { arm }: { arm: ArmView } = $props();
  const MOVES: [string, string, [number, number, number]][] = [
    ["X −", "Left", [-1, 0, 0]],
    ["Y −", "Down", [0, -1, 0]],
    ["Z −", "Page Down", [0, 0, -1]],
    ["X +", "Right", [1, 0, 0]],
    ["Y +", "Up", [0, 1, 0]],
    ["Z +", "Page Up", [0, 0, 1]],
  ];
</script>

<div class="jog" role="group" aria-label="Jog">
  {#if arm.halt}
    <button class="main" disabled={rig.busy} onclick={rig.start}>{rig.startLabel}</button>
  {:else}
    {#each arm.position ?? [] as mm, axis (axis)}<output>{"XYZ"[axis]} {mm.toFixed(1)}</output>{/each}
    {#each MOVES as [name, key, by] (name)}
      <button class="outlined" title={key} onclick={() => rig.jog(by)}>{name}</button>
    {/each}
    {#each JOG_STEPS_MM as mm, index (mm)}
      <button
        class={{ on: rig.jogMm === mm }}
        aria-pressed={rig.jogMm === mm}
        onclick={() => (rig.jogMm = mm)}
      >
        {mm} mm<kbd>{index + 1}</kbd>
      </button>
    {/each}
    <p class="hint">
      Arrows, Page Up and Page Down jog too.
      {#if arm.connection.firmware === "demo"}The stylus turns blue when it touches.{/if}
    </p>
  {/if}
</div>

<style>
  .jog {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 4px;
  }

  .outlined {
    height: 26px;
  }

  output {
    font-variant-numeric: tabular-nums;
    text-align: center;
  }

  p,
  .main {
    grid-column: 1 / -1;
  }
</style>
