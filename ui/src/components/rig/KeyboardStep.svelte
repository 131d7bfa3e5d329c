<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { KeyRow, RigView, PageName } from "../../bindings";
  import { rig } from "../../state/rig.svelte";
  import Tool from "../Tool.svelte";

  const PAGES: [PageName, string, string][] = [
    ["small", "abc", "Click a text field, so that the keyboard shows its small letters."],
    ["capitals", "ABC", "Click Shift, so that it shows its capitals."],
    ["symbols", "123", "Click the key that shows its digits and signs."],
    ["more", "#+=", "If it has a second page of signs, turn to that."],
  ];
  const NEW_ROW: KeyRow = { keys: "q w e r t y u i o p", first: [0.05, 0.75], last: [0.95, 0.75] };

  const { open }: { open: RigView } = $props();

  function rename(index: number, keys: string): void {
    rig.setRows(rig.rows.map((row, own) => (own === index ? { ...row, keys } : row)));
  }

  function turnTo(page: PageName): void {
    [rig.page, rig.editsKeys, rig.problem] = [page, false, ""];
  }

  function addRow(): void {
    rig.editsKeys = true;
    rig.setRows([...rig.rows, NEW_ROW]);
  }
</script>

<div class="row">
  {#each PAGES as [page, name] (page)}
    <button
      class={["outlined", { on: rig.page === page }]}
      aria-pressed={rig.page === page}
      onclick={() => turnTo(page)}
    >
      {name}{open.pages.some(([taught]) => taught === page) ? " ✓" : ""}
    </button>
  {/each}
</div>
<p class="hint">
  {PAGES.find(([page]) => page === rig.page)?.[2]} Then check each label against its key; □ could not be read.
</p>
<div class="row">
  <button class="outlined" disabled={rig.busy} onclick={() => rig.do({ kind: "read_page", page: rig.page })}>
    Read the keys
  </button>
  <button
    class={["outlined", { on: rig.editsKeys }]}
    aria-pressed={rig.editsKeys}
    onclick={() => (rig.editsKeys = !rig.editsKeys)}
  >
    Correct
  </button>
</div>
{#if rig.editsKeys}
  <p class="hint">
    Keep this page on the phone, and drag the first and last key of a row. Names: space, enter, backspace,
    shift, symbols, more, letters.
  </p>
  {#each rig.rows as { keys }, index (index)}
    <div class="row">
      <input
        aria-label="Row {index + 1}"
        value={keys}
        spellcheck="false"
        onchange={({ currentTarget }) => rename(index, currentTarget.value)}
      />
      <Tool
        name="Delete the row"
        Icon={X}
        disabled={rig.busy}
        onclick={() => rig.setRows(rig.rows.filter((_, own) => own !== index))}
      />
    </div>
  {/each}
  <button class="outlined" disabled={rig.busy} onclick={addRow}>Add a row</button>
{/if}

<style>
  div.row input {
    min-height: 26px;
    margin: -2px 0;
  }
</style>
