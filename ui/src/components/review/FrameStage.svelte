<!-- The frame that is being corrected, to draw on. -->
<script lang="ts">
  import { getAbortSignal } from "svelte";
  import { devicePixelRatio } from "svelte/reactivity/window";
  import { Drawing } from "../../drawing.svelte";
  import { decode } from "../../paint";
  import type { Editor } from "../../state/editor.svelte";
  import Boxes from "./Boxes.svelte";

  const { editor }: { editor: Editor } = $props();
  const viewport = $derived(editor.viewport);
  const drawing = $derived(new Drawing(editor));
  let canvas: HTMLCanvasElement;
  let [width, height] = $state([0, 0]);
  let picture = $state.raw<ImageBitmap>();

  function onkeydown(event: KeyboardEvent): void {
    // WebKitGTK gives Shift+Tab no `key`. Tab leaves the frame after its last box.
    if (event.code === "Tab" && editor.step(event.shiftKey ? -1 : 1)) event.preventDefault();
  }

  $effect.pre(() => {
    viewport.room = [width, height];
  });

  $effect(() => {
    const [decoded, left] = [decode(editor.picture), getAbortSignal()];
    picture = undefined;
    void decoded.then((bitmap) => left.aborted || (picture = bitmap));
    if (!document.querySelector("dialog")) canvas.focus();
    return () => void decoded.then((bitmap) => bitmap.close());
  });

  // Scaled once for each view of it, since a web view is slow to scale under every box that moves.
  $effect(() => {
    const density = devicePixelRatio.current ?? 1;
    [canvas.width, canvas.height] = [Math.round(width * density), Math.round(height * density)];
    const [context, scale, [x, y]] = [canvas.getContext("2d"), viewport.scale * density, viewport.origin];
    if (!context || !picture) return;
    [context.imageSmoothingEnabled, context.imageSmoothingQuality] = [scale < 2, "high"];
    context.drawImage(
      picture,
      -x * scale,
      -y * scale,
      editor.frame.width * scale,
      editor.frame.height * scale,
    );
  });
</script>

<main bind:clientWidth={width} bind:clientHeight={height}>
  <canvas
    bind:this={canvas}
    tabindex="0"
    aria-label="The frame to correct"
    style:cursor={drawing.cursor}
    data-frame={picture && editor.id}
    onpointerdown={drawing.down}
    onpointermove={drawing.move}
    onpointerup={drawing.up}
    onwheel={drawing.wheel}
    oncontextmenu={(event) => event.preventDefault()}
    {onkeydown}
  ></canvas>
  <Boxes {editor} {drawing} />
</main>

<style>
  main {
    position: relative;
    overflow: hidden;
  }

  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    outline: 0;
    touch-action: none;
  }
</style>
