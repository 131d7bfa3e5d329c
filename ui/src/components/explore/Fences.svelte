<!-- A screen's picture, on which regions are fenced off. -->
<script lang="ts">
  import type { ChartScreen, Region } from "../../bindings";
  import { explorer } from "../../state/explorer.svelte";
  import { toast } from "../../state/toast.svelte";
  import { percent } from "../../words";

  /** In fractions of the screen. A shorter drag is a click. */
  const MIN_SIDE = 0.03;

  const { screen }: { screen: ChartScreen } = $props();
  let drawn = $state.raw<Region>();
  const regions = $derived(
    (explorer.rules?.fenced_regions ?? []).filter((region) => [null, screen.name].includes(region.screen)),
  );

  function place({ currentTarget, clientX, clientY }: PointerEvent): [number, number] {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    const share = (value: number): number => Math.min(Math.max(value, 0), 1);
    return [share((clientX - left) / width), share((clientY - top) / height)];
  }

  const sides = ({ from, to }: Region): [number, number] => [
    Math.abs(to[0] - from[0]),
    Math.abs(to[1] - from[1]),
  ];

  const style = (region: Region): string =>
    `left: ${percent(Math.min(region.from[0], region.to[0]))}; top: ${percent(Math.min(region.from[1], region.to[1]))};
    width: ${percent(sides(region)[0])}; height: ${percent(sides(region)[1])}`;

  function onpointerdown(event: PointerEvent): void {
    if (event.target instanceof HTMLButtonElement) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drawn = { from: place(event), to: place(event), screen: screen.name };
  }

  function onpointerup(): void {
    if (drawn && Math.min(...sides(drawn)) > MIN_SIDE) explorer.toggleRegion(drawn).catch(toast.fail);
    drawn = undefined;
  }
</script>

<figure
  class={{ fenced: explorer.isFenced }}
  {onpointerdown}
  onpointermove={(event) => (drawn &&= { ...drawn, to: place(event) })}
  {onpointerup}
>
  <img src={screen.picture} alt={screen.name} draggable="false" />
  {#each drawn ? [...regions, drawn] : regions as region, index (index)}
    <button
      style={style(region)}
      aria-label="Take this fence away"
      onclick={() => explorer.toggleRegion(region).catch(toast.fail)}
    ></button>
  {/each}
</figure>

<style>
  figure {
    position: relative;
    outline: 1px solid var(--line);
    cursor: crosshair;
    touch-action: none;
  }

  img {
    display: block;
    width: 100%;
  }

  button,
  .fenced::after {
    position: absolute;
    padding: 0;
    border: 1px solid var(--bad);
    border-radius: 0;
    background: repeating-linear-gradient(45deg, #c22f2f55 0 3px, transparent 3px 7px);
  }

  .fenced::after {
    inset: 0;
    content: "";
    pointer-events: none;
  }
</style>
