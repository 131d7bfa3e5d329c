<script lang="ts">
  import { paintThumbnail } from "../../paint";
  import { elements } from "../../state/elements.svelte";
  import { inspector, type Row } from "../../state/inspector.svelte";
  import { className, percent } from "../../words";

  interface Props {
    row: Row;
    picture: ImageBitmap;
    frameWidth: number;
  }

  const { row, picture, frameWidth }: Props = $props();
  let item: HTMLLIElement;
  const selected = $derived(row === inspector.selected);
  const details = $derived(
    [
      className(row.class),
      row.group && `group ${row.group}`,
      row.score === null ? "no box" : percent(row.score),
    ].filter(Boolean),
  );

  $effect(() => {
    if (selected) item.scrollIntoView({ block: "nearest" });
  });
</script>

<li bind:this={item}>
  <!-- The screen's own Tab order walks these, so they take no second turn in it. -->
  <button
    class={{ on: selected }}
    tabindex="-1"
    data-class={row.class}
    data-box={row.element?.box.map(Math.round).join()}
    onclick={() => inspector.pick(selected ? undefined : row)}
    onpointerenter={() => (inspector.pointed = row)}
    onpointerleave={() => (inspector.pointed = undefined)}
  >
    <i style:background={elements.colour(row.class)}></i>
    <span class="words">
      <span title={row.text}>{row.text ?? (row.icon ? `icon: ${row.icon}` : className(row.class))}</span>
      <span class="hint">{details.join(" · ")}</span>
    </span>
    {#if row.states.length > 0}<span class="state">{row.states.join(", ")}</span>{/if}
    <canvas
      width={72 * devicePixelRatio}
      height={26 * devicePixelRatio}
      {@attach (canvas) => paintThumbnail(canvas, picture, frameWidth, row.box)}
    ></canvas>
  </button>
</li>

<style>
  button {
    width: 100%;
    padding: 2px 8px;
  }

  i {
    flex: none;
    width: 3px;
    height: 28px;
    border-radius: 2px;
  }

  .words {
    display: grid;
    flex: 1;
    line-height: 1.3;
  }

  .words span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .state {
    font-size: var(--small);
    font-weight: 600;
  }

  canvas {
    width: 72px;
    height: 26px;
  }
</style>
