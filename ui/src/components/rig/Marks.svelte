<!-- The marks and the stylus, as the arm measures them. Until it is calibrated, nothing says where that is in the photo. -->
<script lang="ts">
  import type { ArmView } from "../../bindings";
  import { sides, type Box, type Point } from "../../geometry";

  const MARGIN_MM = 16;
  const LETTERS = { park: "P", surface: "S" };

  const { arm }: { arm: ArmView } = $props();
  /** An arm's Y points away from the user, so upwards. */
  const shown = ([x = 0, y = 0]: number[]): Point => [x, -y];
  const marks = $derived(arm.marked.map(([landmark, at]) => ({ landmark, at: shown(at) })));
  const area = $derived(marks.filter(({ landmark }) => landmark === "area"));
  const stylus = $derived(arm.position && shown(arm.position));
  const whole = $derived(around([...marks.map(({ at }) => at), ...(stylus ? [stylus] : [])], MARGIN_MM));
  const unit = $derived(Math.max(whole[2] - whole[0], whole[3] - whole[1]) / 100);

  function around(points: Point[], margin: number): Box {
    const [across, down] = [points.map(([x]) => x), points.map(([, y]) => y)];
    return [
      Math.min(...across) - margin,
      Math.min(...down) - margin,
      Math.max(...across) + margin,
      Math.max(...down) + margin,
    ];
  }
</script>

<figure>
  <figcaption>The marks, from above</figcaption>
  <svg viewBox={Object.values(sides(whole)).join(" ")} role="img" aria-label="{marks.length} marks">
    {#if area.length > 1}<rect
        {...sides(
          around(
            area.map(({ at }) => at),
            0,
          ),
        )}
      />{/if}
    {#each marks as mark, index (index)}
      <circle class="mark" cx={mark.at[0]} cy={mark.at[1]} r={5 * unit} />
      <text x={mark.at[0]} y={mark.at[1]} font-size={7 * unit}>
        {mark.landmark === "area" ? area.indexOf(mark) + 1 : LETTERS[mark.landmark]}
      </text>
    {/each}
    {#if stylus}<circle cx={stylus[0]} cy={stylus[1]} r={7 * unit} />{/if}
  </svg>
</figure>

<style>
  figure {
    position: absolute;
    inset: auto 8px 8px auto;
    width: 180px;
    padding: 4px 8px;
    border-radius: var(--radius);
    background: #22252ce6;
    color: #fff;
    font-size: var(--small);
  }

  svg {
    width: 100%;
    height: 170px;
    fill: none;
    stroke: #fff;
  }

  rect,
  circle {
    vector-effect: non-scaling-stroke;
  }

  rect {
    stroke-dasharray: 4 3;
  }

  .mark {
    fill: #3b5bdb;
    stroke: none;
  }

  text {
    fill: #fff;
    stroke: none;
    dominant-baseline: central;
    text-anchor: middle;
  }
</style>
