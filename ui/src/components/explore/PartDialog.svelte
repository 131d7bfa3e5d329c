<!-- Fences off a part of the selected screen, with no mouse. -->
<script lang="ts">
  import { explorer } from "../../state/explorer.svelte";
  import Dialog from "../Dialog.svelte";

  const EDGES = ["Left", "Top", "Right", "Bottom"] as const;

  const edges = $state({ Left: 0, Top: 90, Right: 100, Bottom: 100 });

  const fence = (): Promise<void> =>
    explorer.toggleRegion({
      from: [edges.Left / 100, edges.Top / 100],
      to: [edges.Right / 100, edges.Bottom / 100],
      screen: explorer.screen?.name ?? null,
    });
</script>

<Dialog title="Fence off a part of {explorer.screen?.name}" action="Fence it off" work={fence}>
  <div>
    {#each EDGES as edge (edge)}
      <label>{edge}<input type="number" required min="0" max="100" bind:value={edges[edge]} /></label>
    {/each}
  </div>
  <p class="hint">In percent of the screen, from its top left corner.</p>
</Dialog>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 8px;
  }
</style>
