<script lang="ts">
  import type { SceneElement } from "../bindings";
  import { hit } from "../hit";
  import { paintThumbnail } from "../paint";
  import { elements } from "../state/elements.svelte";

  import { mirror } from "../state/mirror.svelte";
  import { className, detailOf, percent } from "../words";

  interface Props {
    element: SceneElement;
    picture: ImageBitmap;
    frameWidth: number;
    selected: boolean;
  }

  const { element, picture, frameWidth, selected }: Props = $props();
  let row: HTMLLIElement;
  const detail = $derived(detailOf(element));

  /** On the scene that the list shows, which may be a moment old: the tap is dropped if the element has gone. */
  function tap(): void {
    elements.picked = element;
    if (mirror.listed) hit(mirror.listed.scene, element, null, "tap");
  }

  $effect(() => {
    if (selected) row.scrollIntoView({ block: "nearest" });
  });
</script>

<li bind:this={row}>
  <!-- The screen's own Tab order walks these, so they take no second turn in it. -->
  <button
    class={{ on: selected }}
    tabindex="-1"
    data-class={element.class}
    data-box={element.box.map(Math.round).join()}
    onclick={tap}
    onpointerenter={() => (elements.pointedInList = element)}
    onpointerleave={() => (elements.pointedInList = undefined)}
  >
    <i style:background={elements.colour(element.class)}></i>
    <span class="name">{className(element.class)}</span>
    {#if detail}<span class="state">{detail}</span>{/if}
    <canvas
      width={124 * devicePixelRatio}
      height={26 * devicePixelRatio}
      {@attach (canvas) => paintThumbnail(canvas, picture, frameWidth, element)}
    ></canvas>
    <span class="hint">{percent(element.score)}</span>
  </button>
</li>

<style>
  button {
    width: 100%;
    padding: 3px 8px;
    gap: 6px;
  }

  i {
    width: 3px;
    height: 18px;
    border-radius: 2px;
  }

  .name {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .state {
    font-weight: 600;
  }

  canvas {
    width: 124px;
    height: 26px;
  }

  .hint {
    width: 4ch;
    text-align: right;
  }
</style>
