<!-- A frame as the model before saw it, and as the new one does. -->
<script lang="ts">
  import Previous from "@lucide/svelte/icons/chevron-left";
  import Next from "@lucide/svelte/icons/chevron-right";
  import * as api from "../../api";
  import type { FrameChange } from "../../bindings";
  import { sides } from "../../geometry";
  import { review } from "../../state/review.svelte";
  import { describeMistake } from "../../words";
  import Tool from "../Tool.svelte";

  const OUTCOMES = [
    { outcome: "fixed", name: "Fixed", colour: "#2fd27a", shown: [0, 1] },
    { outcome: "worse", name: "Got worse", colour: "#ff4d4d", shown: [1] },
    { outcome: "remaining", name: "Still wrong", colour: "#ffc233", shown: [0, 1] },
  ] as const;

  const { frames }: { frames: FrameChange[] } = $props();
  let index = $state(0);
  const frame = $derived(frames[index]);
  const side = Math.round(innerHeight * devicePixelRatio);
  const picture = $derived(frame && api.picture(frame.id, { width: side, height: side }));
  const step = (by: number): void => void (index = Math.min(Math.max(index + by, 0), frames.length - 1));

  function onkeydown({ key, target }: KeyboardEvent): void {
    if (!(target instanceof HTMLInputElement)) step({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
  }
</script>

<svelte:window {onkeydown} />

{#if frame}
  <section aria-label="Before and after">
    <div class="pair">
      {#each ["Before", "After"] as name, side (name)}
        <figure>
          <figcaption><h2>{name}</h2></figcaption>
          <svg viewBox="0 0 {frame.width} {frame.height}" role="img" aria-label={name}>
            {#await picture then href}
              <image {href} width={frame.width} height={frame.height} preserveAspectRatio="none" />
            {:catch}
              <title>This frame is no longer in the workspace</title>
            {/await}
            {#each frame.elements[side] as element (element)}
              <rect {...sides(element.box)} stroke={review.colour(element.class)} />
            {/each}
            {#each OUTCOMES.filter( ({ shown }) => shown.some((own) => own === side) ) as { outcome, colour } (outcome)}
              {#each frame[outcome].filter(({ kind }) => outcome !== "fixed" || side === 0 || kind !== "extra") as mistake (mistake)}
                <rect {...sides(mistake.box)} class="mistake" stroke={colour} fill="{colour}55">
                  <title>{describeMistake(mistake)}</title>
                </rect>
              {/each}
            {/each}
          </svg>
        </figure>
      {/each}
    </div>
    <footer>
      <Tool
        name="Previous frame"
        keys="Left"
        Icon={Previous}
        disabled={index === 0}
        onclick={() => step(-1)}
      />
      {#each OUTCOMES as { outcome, name, colour } (outcome)}
        <span><i class="swatch" style:background={colour}></i>{name} {frame[outcome].length}</span>
      {/each}
      <Tool
        name="Next frame"
        keys="Right"
        Icon={Next}
        disabled={index === frames.length - 1}
        onclick={() => step(1)}
      />
    </footer>
  </section>
{/if}

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 10px;
    text-align: center;
  }

  svg {
    width: 100%;
    max-height: calc(100vh - 110px);
    fill: none;
  }

  rect {
    vector-effect: non-scaling-stroke;
  }

  .mistake {
    stroke-width: 2;
  }

  footer,
  span {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 6px;
  }
</style>
