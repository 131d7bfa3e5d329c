<!-- What is drawn over the frame. -->
<script lang="ts">
  import type { Drawing } from "../../drawing.svelte";
  import type { Box } from "../../geometry";
  import type { Editor } from "../../state/editor.svelte";
  import { review } from "../../state/review.svelte";
  import { className, describeMistake, MISTAKES } from "../../words";

  const { editor, drawing }: { editor: Editor; drawing: Drawing } = $props();
  const { scale, origin } = $derived(editor.viewport);
  const sketch = $derived(drawing.sketch);
  const held = $derived(sketch?.replaces ? sketch.box : editor.selected?.box);
  const named = $derived(sketch ? undefined : (drawing.hovered ?? editor.selected));
  const showsMistakes = $derived(editor.showsMistakes && editor.complete);

  function place([x0, y0, x1, y1]: Box, margin = 0): Record<"x" | "y" | "width" | "height", number> {
    const [x, y] = [
      Math.round((x0 - origin[0]) * scale) - margin,
      Math.round((y0 - origin[1]) * scale) - margin,
    ];
    return {
      x,
      y,
      width: Math.round((x1 - x0) * scale) + 2 * margin,
      height: Math.round((y1 - y0) * scale) + 2 * margin,
    };
  }
</script>

<svg aria-hidden="true">
  <rect class="frame" {...place([0, 0, editor.frame.width, editor.frame.height], 0.5)} />
  {#if showsMistakes}
    {#each editor.mistakes as mistake (mistake)}
      {const { x, y, ...size } = $derived(place(mistake.box, 1))}
      <rect class="corrected" {x} {y} {...size} stroke={MISTAKES[mistake.kind].colour} />
      <text {x} y={y - 4} fill={MISTAKES[mistake.kind].colour}>{describeMistake(mistake)}</text>
    {/each}
  {:else}
    {#each editor.boxes as item (item)}
      {const box = $derived(item === editor.selected && held ? held : item.box)}
      <rect
        class={item.standing}
        {...place(box, item.standing === "proposed" ? 0.5 : 1)}
        stroke={review.colour(item.class)}
      />
    {/each}
    {#each editor.suggestions as { annotation } (annotation)}
      {const { x, y, width, height } = $derived(place(annotation.box, 3))}
      <rect class="halo" {x} {y} {width} {height} />
      <rect class="suggested" {x} {y} {width} {height} stroke={review.colour(annotation.class)} />
      {#if annotation.standing === "rejected"}
        <path d="M{x} {y}l{width} {height}m0 {-height}l{-width} {height}" />
      {/if}
    {/each}
    {#each editor.faint as element (element)}
      <rect class="faint" {...place(element.box, 0.5)} stroke={review.colour(element.class)} />
    {/each}
    {#if held && editor.selected}
      {const { x, y, width, height } = $derived(place(held, 1))}
      <rect {x} {y} {width} {height} fill="{review.colour(editor.selected.class)}38" />
      {#each [0, 1, 2, 3] as corner (corner)}
        <circle cx={x + (corner % 2) * width} cy={y + (corner >> 1) * height} r="3.5" />
      {/each}
    {/if}
    {#if editor.spot}
      {const { x, y } = $derived(place([...editor.spot, ...editor.spot]))}
      <circle cx={x} cy={y} r="3.5" />
    {/if}
  {/if}
  {#if sketch && !sketch.replaces}
    <rect class="corrected" {...place(sketch.box)} stroke={review.colour(editor.currentClass)} />
  {/if}
</svg>
{#if named && !showsMistakes}
  {const { x, y } = $derived(place(named.box, 3))}
  <output class="tag" style:left="{Math.max(x, 0)}px" style:top="{Math.max(y - 25, 0)}px">
    <i style:background={review.colour(named.class)}></i>{named.standing === "rejected"
      ? `Remove ${className(named.class)}`
      : className(named.class)}
  </output>
{/if}

<style>
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    fill: none;
    pointer-events: none;
  }

  .frame {
    stroke: var(--line);
  }

  .accepted,
  .corrected,
  .suggested {
    stroke-width: 2;
  }

  .suggested {
    stroke-dasharray: 5 3;
  }

  .halo {
    stroke: #fff;
    stroke-width: 4;
  }

  .faint {
    stroke-dasharray: 1 2;
  }

  path {
    stroke: #e03131;
    stroke-width: 2;
  }

  circle {
    fill: #fff;
    stroke: #22252c;
  }

  text {
    stroke: #111318;
    stroke-width: 3;
    font-size: 11px;
    font-weight: 600;
    paint-order: stroke;
  }
</style>
