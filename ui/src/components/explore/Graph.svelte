<script lang="ts">
  import { tick } from "svelte";
  import type { Chart } from "../../bindings";
  import { explorer } from "../../state/explorer.svelte";

  const ZOOM_STEP = 1.5;
  const MAX_ZOOM = 12;
  const MAX_CAPTION = 20;

  const { chart }: { chart: Chart } = $props();
  const [[width, height], [across, down]] = $derived([chart.size, chart.thumbnail]);
  const caption = (name: string): string =>
    name.length > MAX_CAPTION ? `${name.slice(0, MAX_CAPTION - 1)}…` : name;
  const flawed = $derived(chart.findings.map((finding) => finding.screen));
  const outline = ([x0, y0, x1, y1]: [number, number, number, number]): string =>
    `M${x0 * across - 1} ${y0 * down - 1}H${x1 * across + 1}V${y1 * down + 1}H${x0 * across - 1}z`;
  let svg: SVGSVGElement;
  let pane: HTMLElement;
  /** At 1, the whole map fits. */
  let zoom = $state(1);

  /** Keeps what is at `x`, `y` of the pane in its place. */
  async function zoomBy(factor: number, x = pane.clientWidth / 2, y = pane.clientHeight / 2): Promise<void> {
    const [before, left, top] = [zoom, pane.scrollLeft, pane.scrollTop];
    zoom = Math.min(Math.max(zoom * factor, 1), MAX_ZOOM);
    await tick();
    pane.scrollTo(((left + x) * zoom) / before - x, ((top + y) * zoom) / before - y);
  }

  function onwheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = pane.getBoundingClientRect();
    void zoomBy(ZOOM_STEP ** (-Math.sign(event.deltaY) / 2), event.clientX - left, event.clientY - top);
  }

  $effect(() => {
    const selected = svg.querySelectorAll("g")[explorer.selected ?? -1];
    selected?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
</script>

<div class="zoom" role="group" aria-label="Zoom">
  <button aria-label="Zoom out" disabled={zoom === 1} onclick={() => zoomBy(1 / ZOOM_STEP)}>−</button>
  <button disabled={zoom === 1} onclick={() => (zoom = 1)}>Fit</button>
  <button aria-label="Zoom in" disabled={zoom === MAX_ZOOM} onclick={() => zoomBy(ZOOM_STEP)}>+</button>
</div>
<div class="pane" bind:this={pane} {onwheel}>
  <svg
    bind:this={svg}
    viewBox="0 0 {width} {height}"
    style:width="{100 * zoom}%"
    style:height="{100 * zoom}%"
    style:max-width="{zoom * width}px"
    role="group"
    aria-label="The map"
  >
    <marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="5" markerHeight="5" orient="auto">
      <path d="M0 0L8 4L0 8z" />
    </marker>
    {#each chart.links as link (`${link.from} ${link.to}`)}
      <path
        class={["link", link.difference, { main: link.is_main, selected: link.from === explorer.selected }]}
        d={link.path}
      />
    {/each}
    {#each chart.screens as screen, index (index)}
      <g
        class={[
          screen.difference,
          { selected: index === explorer.selected, here: index === explorer.progress?.here },
        ]}
        style:transform="translate({screen.at[0]}px, {screen.at[1]}px)"
        role="button"
        tabindex="0"
        aria-label={screen.name}
        onclick={() => (explorer.selected = index)}
        ondblclick={explorer.goThere}
        onfocus={() => (explorer.selected = index)}
        onkeydown={({ key }) => key === "Enter" && explorer.goThere()}
      >
        <image href={screen.picture} width={across} height={down} />
        <rect width={across} height={down} rx="3" />
        {#each chart.findings as { screen: own, area }, at (at)}
          {#if own === index && area}<path class="flaw" d={outline(area)} />{/if}
        {/each}
        {#if flawed.includes(index)}<circle cx={across} r="12" /><text class="mark" x={across} y="6">
            !
          </text>{/if}
        {#if screen.difference}<text x={across / 2} y={down + 36}>{screen.difference}</text>{/if}
        <text x={across / 2} y={down + 20}>{caption(screen.name)}</text>
      </g>
    {/each}
  </svg>
</div>

<style>
  .pane {
    position: absolute;
    inset: 0;
    overflow: auto;
  }

  .zoom {
    position: absolute;
    top: 8px;
    left: 8px;
    z-index: 1;
    display: flex;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--panel);
  }

  svg {
    display: block;
    margin: auto;
  }

  .flaw {
    fill: none;
    stroke: var(--bad);
  }

  g {
    outline: 0;
    cursor: pointer;
  }

  text {
    fill: currentColor;
    font-size: 17px;
    text-anchor: middle;
  }

  rect {
    fill: none;
    stroke: var(--line);
    stroke-width: 2;
  }

  circle {
    fill: var(--bad);
  }

  .mark {
    fill: var(--panel);
    font-weight: 700;
  }

  marker {
    fill: var(--muted);
  }

  .link {
    fill: none;
    stroke: var(--muted);
    stroke-width: 2;
    opacity: 0.14;
    marker-end: url(#head);
  }

  .main {
    opacity: 1;
  }

  .new {
    color: var(--good);
  }

  .changed {
    color: var(--warning);
  }

  .gone {
    color: var(--muted);
    stroke-dasharray: 8 5;
  }

  .gone image {
    opacity: 0.4;
  }

  .selected,
  .here {
    color: var(--accent);
  }

  .link:is(.new, .changed, .gone, .selected) {
    stroke: currentColor;
    stroke-width: 3;
    opacity: 1;
  }

  :is(.new, .changed, .gone, .selected, .here) rect {
    stroke: currentColor;
    stroke-width: 5;
  }
</style>
