<!-- The taught keys, over the phone's screen. -->
<script lang="ts">
  import type { KeyRow } from "../../bindings";
  import type { Point } from "../../geometry";
  import { rig } from "../../state/rig.svelte";
  import Handle from "./Handle.svelte";

  const ENDS = ["first", "last"] as const;

  const saved = $derived(JSON.stringify(rig.rows));
  let rows = $derived(JSON.parse(saved) as KeyRow[]);

  const keysOf = (row: KeyRow): string[] => row.keys.trim().split(/\s+/);

  function move(index: number, end: "first" | "last", to: Point): void {
    const moved = (row: KeyRow): KeyRow =>
      keysOf(row).length > 1 ? { ...row, [end]: to } : { ...row, first: to, last: to };
    rows = rows.map((row, own) => (own === index ? moved(row) : row));
  }
</script>

{#each rows as row, index (index)}
  {const keys = $derived(keysOf(row))}
  {#each keys as key, place (place)}
    {const along = (axis: 0 | 1): number =>
      100 * (row.first[axis] + ((row.last[axis] - row.first[axis]) * place) / Math.max(keys.length - 1, 1))}
    <b style:left="{along(0)}%" style:top="{along(1)}%">{key === "backspace" ? "delete" : key}</b>
  {/each}
  {#each rig.editsKeys ? ENDS.slice(0, keys.length) : [] as end (end)}
    <Handle
      at={row[end]}
      name="The key {keys.at(end === 'first' ? 0 : -1)}"
      onmove={(to) => move(index, end, to)}
      ondone={() => rig.setRows(rows)}
    />
  {/each}
{/each}

<style>
  b {
    position: absolute;
    padding: 0 3px;
    border-radius: 4px;
    background: #3b5bdb;
    color: #fff;
    font-size: 11px;
    line-height: 13px;
    transform: translate(-50%, -21px);
  }
</style>
