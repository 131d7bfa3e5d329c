<!-- The phone, small and only to watch. -->
<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import { devicePixelRatio } from "svelte/reactivity/window";
  import { mirror } from "../../state/mirror.svelte";
  import { toast } from "../../state/toast.svelte";

  let [width, height] = $state([0, 0]);
  let canvas: HTMLCanvasElement;

  $effect(() => {
    const [across = 0, down = 0] = [width, height].map((side) =>
      Math.round(side * (devicePixelRatio.current ?? 1)),
    );
    if (across > 0 && down > 0) untrack(() => mirror.follow(across, down)).catch(toast.fail);
  });

  $effect(() => {
    const picture = mirror.shown?.picture;
    [canvas.width, canvas.height] = [picture?.width ?? 0, picture?.height ?? 0];
    if (picture) canvas.getContext("2d")?.drawImage(picture, 0, 0);
  });

  onDestroy(() => mirror.pause());
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  <canvas bind:this={canvas} aria-label="The phone's screen"></canvas>
</div>

<style>
  div {
    position: relative;
    flex: 1;
    margin: 14px;
  }

  canvas {
    position: absolute;
    inset: auto 0 0;
    max-width: 100%;
    max-height: 100%;
    margin: auto;
    border-radius: 4px;
    outline: 3px solid #22252c;
  }
</style>
