<!-- The display's outline, over the camera's photo. -->
<script lang="ts">
  import type { Point } from "../../geometry";
  import { rig } from "../../state/rig.svelte";
  import Handle from "./Handle.svelte";

  type Four = [Point, Point, Point, Point];

  const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
  const UNPLACED: Four = [
    [0.35, 0.2],
    [0.65, 0.2],
    [0.65, 0.8],
    [0.35, 0.8],
  ];

  const saved = $derived(JSON.stringify(rig.open?.corners ?? UNPLACED));
  let corners = $derived(JSON.parse(saved) as Four);
</script>

<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
  <polygon points={corners.join(" ")} />
</svg>
{#each corners as corner, index (index)}
  <Handle
    at={corner}
    name={NAMES[index] ?? ""}
    label={NAMES[index]}
    onmove={(to) => (corners = corners.map((old, own) => (own === index ? to : old)) as Four)}
    ondone={() => rig.do({ kind: "corners", corners })}
  />
{/each}

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  polygon {
    fill: none;
    stroke: #5c7cfa;
    stroke-width: 2px;
    vector-effect: non-scaling-stroke;
  }
</style>
