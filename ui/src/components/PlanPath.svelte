<!-- Lies over the phone's screen. -->
<script lang="ts">
  import type { PlannedTouch } from "../bindings";
  import { plan } from "../state/plan.svelte";

  const { touches }: { touches: PlannedTouch[] } = $props();
</script>

<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
  <polyline points={touches.flatMap(({ from, to }) => [from, to]).join(" ")} />
  {#each touches as { from, to }, index (index)}
    <line x1={from[0]} y1={from[1]} x2={to[0]} y2={to[1]} />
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

  polyline,
  line {
    fill: none;
    stroke: var(--accent);
    stroke-linecap: round;
    stroke-width: 5px;
    vector-effect: non-scaling-stroke;
  }

  polyline {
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
