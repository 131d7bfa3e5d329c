<script lang="ts">
  import type { Chart } from "../../bindings";
  import { explorer } from "../../state/explorer.svelte";

  /** A larger map is scrolled, since its names could not be read if it shrank further. */
  const MIN_SCALE = 0.55;
  const MAX_CAPTION = 20;

  const { chart }: { chart: Chart } = $props();
  const [[width, height], [across, down]] = $derived([chart.size, chart.thumbnail]);
  const caption = (name: string): string =>
    name.length > MAX_CAPTION ? `${name.slice(0, MAX_CAPTION - 1)}…` : name;
  const flawed = $derived(chart.findings.map((finding) => finding.screen));
  let svg: SVGSVGElement;

  $effect(() => {
    const selected = svg.querySelectorAll("g")[explorer.selected ?? -1];
    selected?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
</script>

<svg
  bind:this={svg}
  viewBox="0 0 {width} {height}"
  style:min-width="{MIN_SCALE * width}px"
  style:min-height="{MIN_SCALE * height}px"
  style:max-width="{width}px"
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
      {#if flawed.includes(index)}<circle cx={across} r="12" /><text class="mark" x={across} y="6">
          !
        </text>{/if}
      {#if screen.difference}<text x={across / 2} y={down + 36}>{screen.difference}</text>{/if}
      <text x={across / 2} y={down + 20}>{caption(screen.name)}</text>
    </g>
  {/each}
</svg>

<style>
  svg {
    width: calc(100% - 16px);
    height: calc(100vh - 24px);
    margin: auto;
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
