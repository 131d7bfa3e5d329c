<script lang="ts">
  import type { Stylus } from "../../bindings";
  import { rig } from "../../state/rig.svelte";

  const SETTINGS: [Exclude<keyof Stylus, "slow">, string][] = [
    ["hover_mm", "Hover height (mm)"],
    ["depth_mm", "Press depth (mm)"],
    ["dwell_ms", "Tap (ms)"],
    ["long_press_ms", "Long press (ms)"],
    ["travel_mm_per_s", "Travel (mm/s)"],
    ["press_mm_per_s", "Press (mm/s)"],
  ];

  const { stylus }: { stylus: Stylus } = $props();

  async function set(field: HTMLInputElement, name: (typeof SETTINGS)[number][0]): Promise<void> {
    const value = name.endsWith("_ms") ? Math.max(Math.round(Number(field.value)), 0) : Number(field.value);
    await rig.do({ kind: "stylus", stylus: { ...stylus, [name]: value } });
    field.value = String(stylus[name]);
  }
</script>

<div>
  {#each SETTINGS as [name, label] (name)}
    <label>
      {label}<input
        {name}
        type="number"
        step="any"
        value={stylus[name]}
        onchange={({ currentTarget }) => set(currentTarget, name)}
      />
    </label>
  {/each}
</div>
<label>
  <input
    type="checkbox"
    checked={stylus.slow}
    onchange={() => rig.do({ kind: "stylus", stylus: { ...stylus, slow: !stylus.slow } })}
  />
  Travel slowly until a run has passed
</label>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
</style>
