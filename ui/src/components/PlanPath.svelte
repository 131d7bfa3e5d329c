<!-- Lies over the phone's screen. -->
<script lang="ts">
  import type { PlannedTouch } from "../bindings";
  import type { Point } from "../geometry";
  import { plan } from "../state/plan.svelte";

  const { touches }: { touches: PlannedTouch[] } = $props();
</script>

{#snippet line([x1, y1]: Point, [x2, y2]: Point, inAir: boolean)}
  <line class={{ inAir }} x1="{100 * x1}%" y1="{100 * y1}%" x2="{100 * x2}%" y2="{100 * y2}%" />
{/snippet}

<svg aria-hidden="true">
  {#each touches as { from, to }, index (index)}
    {@render line(touches[index - 1]?.to ?? from, from, true)}
    {@render line(from, to, false)}
  {/each}
</svg>
{#each touches as { from: [x, y] }, index (index)}
  <b class={{ on: plan.pointed === index }} style:left="{100 * x}%" style:top="{100 * y}%">{index + 1}</b>
{/each}

<style>
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    background: #0002;
  }

  line {
    stroke: var(--accent);
    stroke-linecap: round;
    stroke-width: 5px;
  }

  .inAir {
    stroke-dasharray: 3 6;
    stroke-width: 2px;
  }

  b {
    position: absolute;
    min-width: 22px;
    border-radius: 11px;
    background: var(--accent);
    box-shadow: 0 0 0 2px var(--panel);
    color: var(--on-accent);
    font-size: var(--small);
    line-height: 22px;
    text-align: center;
    transform: translate(-50%, -50%);
  }

  .on {
    z-index: 1;
    transform: translate(-50%, -50%) scale(1.4);
  }
</style>
