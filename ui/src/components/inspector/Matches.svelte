<!-- Lights up on the mirror what the typed selector finds, and the listed elements that have no box. -->
<script lang="ts">
  import type { Scene } from "../../bindings";
  import { sides, type Box } from "../../geometry";
  import { inspector } from "../../state/inspector.svelte";

  const { scene }: { scene: Scene } = $props();
  const probe = $derived(inspector.running ? undefined : inspector.probed?.probe);
  const unboxed = $derived([inspector.pointed, inspector.selected].filter((row) => row && !row.element));

  /** Leaves small words readable inside the outline. */
  function around([x0, y0, x1, y1]: Box): Box {
    const margin = scene.width / 100;
    return [x0 - margin, y0 - margin, x1 + margin, y1 + margin];
  }
</script>

<svg viewBox="0 0 {scene.width} {scene.height}" aria-hidden="true" data-matches={probe?.boxes.length}>
  {#each unboxed as row, index (index)}{#if row}<rect {...sides(row.box)} />{/if}{/each}
  {#each probe?.boxes ?? [] as box, index (index)}<rect
      class={["match", probe?.answer]}
      {...sides(around(box))}
    />{/each}
</svg>

<style>
  rect {
    --colour: #56b4e9;
    fill: var(--colour);
    fill-opacity: 0.25;
    stroke: var(--colour);
    stroke-width: 3px;
    vector-effect: non-scaling-stroke;
  }

  .match {
    --colour: #ff8c1a;
  }

  .found {
    --colour: #12b85c;
  }

  .absent {
    fill: none;
    stroke-dasharray: 5 4;
  }
</style>
