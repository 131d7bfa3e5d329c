<!-- A screen on which a click rings a target. -->
<script lang="ts">
  import type { Point } from "../geometry";

  interface Props {
    src: string;
    alt: string;
    /** As shares of the screen. */
    at: Point | undefined;
    disabled?: boolean;
  }

  let { src, alt, at = $bindable(), disabled = false }: Props = $props();

  function choose({ currentTarget, clientX, clientY }: MouseEvent & { currentTarget: HTMLElement }): void {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    if (!disabled) at = [(clientX - left) / width, (clientY - top) / height];
  }
</script>

<div class={["actual", { pickable: !disabled }]} role="presentation" onclick={choose}>
  <img {alt} {src} draggable="false" />
  {#if at}<i style:left="{at[0] * 100}%" style:top="{at[1] * 100}%"></i>{/if}
</div>

<style>
  .actual {
    position: relative;
    width: fit-content;
  }

  .pickable {
    cursor: crosshair;
  }

  i {
    position: absolute;
    width: 26px;
    height: 26px;
    margin: -13px;
    border: 3px solid var(--accent);
    border-radius: 50%;
    box-shadow: 0 0 0 2px var(--panel);
  }
</style>
