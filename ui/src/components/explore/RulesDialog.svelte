<script lang="ts">
  import { explorer } from "../../state/explorer.svelte";
  import Dialog from "../Dialog.svelte";

  const LISTS = [
    { key: "forbidden", label: "Also never touch what says", rows: 3 },
    { key: "allowed", label: "Touch all the same what says", rows: 1 },
    { key: "fenced_screens", label: "Touch nothing on the screens named", rows: 1 },
  ] as const;

  // Made anew when the rules are read again, so that a second Save cannot undo a colleague's change.
  const texts = $derived(LISTS.map(({ key }) => explorer.rules?.[key].join(", ") ?? ""));
  const phrases = (text = ""): string[] =>
    text
      .split(/[,;\n]/)
      .map((phrase) => phrase.trim())
      .filter(Boolean);
</script>

<Dialog
  title="What the explorer keeps away from"
  action="Save"
  work={() => explorer.changeRules(Object.fromEntries(LISTS.map(({ key }, at) => [key, phrases(texts[at])])))}
>
  <p>It never touches what seems to pay, order, book, subscribe, send, delete or close an account.</p>
  {#each LISTS as { key, label, rows }, at (key)}
    <label>
      {label}<textarea
        name={key}
        {rows}
        value={texts[at]}
        oninput={(event) => (texts[at] = event.currentTarget.value)}></textarea>
    </label>
  {/each}
  <p class="hint">Put commas between them. They are kept in the workspace's explore.yaml.</p>
</Dialog>

<style>
  label textarea[name] {
    padding-block: 6px;
    resize: none;
  }
</style>
