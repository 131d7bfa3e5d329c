<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Scene } from "../bindings";
  import { again } from "../geometry";
  import { onScreenKey } from "../keys";
  import { paint } from "../paint";
  import { Pointer } from "../pointer.svelte";
  import { elements } from "../state/elements.svelte";
  import { input } from "../state/input.svelte";
  import { inspector } from "../state/inspector.svelte";
  import { sessions } from "../state/sessions.svelte";
  import { describeElement, percent } from "../words";
  import Matches from "./inspector/Matches.svelte";
  import Typist from "./Typist.svelte";

  interface Props {
    scene: Scene;
    picture: ImageBitmap;
    /** CSS pixels to a pixel of the frame. */
    scale: number;
    /** Device pixels to a CSS pixel. */
    density: number;
    /** Lies over the picture, in place of its boxes. */
    overlay: Snippet | undefined;
  }

  const { scene, picture, scale, density, overlay }: Props = $props();
  const pointer = new Pointer();
  let canvas: HTMLCanvasElement;

  const width = $derived(Math.max(1, Math.round(scene.width * scale * density)));
  const height = $derived(Math.max(1, Math.round(scene.height * scale * density)));
  const pointed = $derived(pointer.hovered ?? again(elements.visible, inspector.pointed?.element));
  const named = $derived(overlay ? undefined : (pointed ?? elements.selected));

  $effect(() => {
    pointer.exact = overlay !== undefined;
  });

  $effect(() => {
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const emphasised = [pointed, elements.selected];
    paint(canvas, picture, {
      frameWidth: scene.width,
      elements: overlay ? [] : elements.visible,
      emphasised,
      colour: elements.colour,
    });
  });

  $effect(() => {
    if (!input.typing && !document.querySelector("dialog, form :focus")) canvas.focus();
  });
</script>

<div
  class={[
    "screen",
    {
      typing: input.typing,
      recording: sessions.recording,
      outdated: scene.status === "lost" || scene.status === "connecting",
    },
  ]}
>
  <canvas
    bind:this={canvas}
    tabindex="0"
    aria-label="The phone's screen"
    style:width="{width / density}px"
    style:height="{height / density}px"
    style:cursor={!scene.takes_input ? "default" : pointer.hovered ? "pointer" : "crosshair"}
    data-picture={scene.picture}
    data-detection={scene.detection}
    data-boxes={elements.visible.length}
    data-settled={scene.settled}
    onpointermove={pointer.move}
    onpointerdown={pointer.down}
    onpointerup={pointer.up}
    onpointerleave={pointer.leave}
    onwheel={pointer.wheel}
    onmousedown={(event) => input.typing && event.preventDefault()}
    oncontextmenu={pointer.menu}
    onkeydown={onScreenKey}
  ></canvas>
  {#if pointer.dragFrom && pointer.at && scene.takes_input}
    <svg viewBox="0 0 {scene.width} {scene.height}" aria-hidden="true">
      <line x1={pointer.dragFrom[0]} y1={pointer.dragFrom[1]} x2={pointer.at[0]} y2={pointer.at[1]} />
    </svg>
  {:else if named}
    <output
      class="tag"
      style:left="{named.box[0] * scale - 3}px"
      style:top="{Math.max(named.box[1] * scale - 27, -16)}px"
    >
      <i style:background={elements.colour(named.class)}></i>{describeElement(named)}
      {percent(named.score)}
    </output>
  {/if}
  {#if overlay}
    <div class="overlay">{@render overlay()}</div>
  {:else if sessions.tab === "elements"}
    <div class="overlay"><Matches {scene} /></div>
  {/if}
  {#if input.typing}<Typist />{/if}
</div>

<style>
  .screen {
    position: relative;
    border: 5px solid #22252c;
    border-radius: 9px;
    margin: -5px;
  }

  .screen:has(canvas:focus-visible) {
    border-color: #4a5163;
  }

  .screen.recording.recording {
    border-color: var(--bad);
  }

  .screen.typing {
    border-color: var(--accent);
  }

  canvas {
    display: block;
    outline: 0;
    touch-action: none;
  }

  .outdated canvas {
    opacity: 0.3;
  }

  .overlay,
  svg {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }

  line {
    stroke: var(--accent);
    stroke-linecap: round;
    stroke-width: 5px;
    opacity: 0.7;
    vector-effect: non-scaling-stroke;
  }
</style>
