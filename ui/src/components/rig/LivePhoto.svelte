<!-- What the camera sees, arm and all, as large as its box allows. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { devicePixelRatio } from "svelte/reactivity/window";
  import * as api from "../../api";
  import { decode } from "../../paint";

  interface Props {
    straight?: boolean;
    children?: Snippet;
  }

  const FRAME_MS = 90;
  const { straight = false, children }: Props = $props();
  let [width, height] = $state([0, 0]);
  let shape = $state<number>();
  let canvas: HTMLCanvasElement;

  async function follow(ended: AbortSignal): Promise<void> {
    while (!ended.aborted) {
      const pause = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      const side = (length: number): number => Math.round(length * (devicePixelRatio.current ?? 1));
      await pause;
      const url = await api.photo({ width: side(width), height: side(height) }, straight);
      const photo = url === null ? undefined : await decode(url);
      shape = photo ? photo.width / photo.height : undefined;
      if (photo && !ended.aborted) {
        [canvas.width, canvas.height] = [photo.width, photo.height];
        canvas.getContext("2d")?.drawImage(photo, 0, 0);
      }
      photo?.close();
    }
  }

  $effect(() => {
    const end = new AbortController();
    void follow(end.signal);
    return () => end.abort();
  });
</script>

<div class="box" bind:clientWidth={width} bind:clientHeight={height}>
  <div class="photo" hidden={!shape} style:width="{Math.min(width, height * (shape ?? 1))}px">
    <canvas bind:this={canvas} aria-label="What the camera sees"></canvas>
    {@render children?.()}
  </div>
</div>

<style>
  .box {
    position: absolute;
    inset: 0;
    display: flex;
    align-items: center;
    justify-content: center;
  }

  .photo {
    position: relative;
  }

  canvas {
    display: block;
    width: 100%;
    border-radius: var(--radius);
  }
</style>
