<script lang="ts">
  import { explorer } from "../../state/explorer.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import Dialog from "../Dialog.svelte";

  const setup = $state(structuredClone(explorer.setup));
  const isExplored = (name: string): boolean => explorer.names.some((group) => name.startsWith(`${group}/`));

  // There is always an empty row to type the next into.
  $effect(() => {
    if (setup.values.at(-1)?.label !== "") setup.values.push({ label: "", value: "", plain: false });
  });

  function save(): Promise<void> {
    const { values, ...rest } = $state.snapshot(setup);
    explorer.setup = { ...rest, values: values.filter(({ label }) => label.trim()) };
    return Promise.resolve();
  }
</script>

<Dialog title="Sign-in and values" action="Done" work={save}>
  <label>App<input name="app" placeholder="The one in front" bind:value={setup.app} /></label>
  <label>
    Run first, at each start
    <select bind:value={setup.first}>
      <option value={null}>Nothing</option>
      {#each sessions.ui?.sessions.filter((name) => !isExplored(name)) as name (name)}<option>
          {name}
        </option>{/each}
    </select>
  </label>
  <label><input type="checkbox" bind:checked={setup.clearsData} /> Clear the app's data at each start</label>
  <div>
    <span>A field whose label says</span><span>gets</span><span>Plain</span>
    {#each setup.values as row, index (index)}
      <input aria-label="Label" placeholder="Email" bind:value={row.label} />
      <input
        aria-label="Value"
        autocomplete="off"
        type={row.plain ? "text" : "password"}
        bind:value={row.value}
      />
      <input type="checkbox" aria-label="Plain" bind:checked={row.plain} />
    {/each}
  </div>
  <p class="hint">
    Other fields get sample values. A value is a secret, and is never saved, unless you mark it as plain.
  </p>
</Dialog>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr auto;
    align-items: center;
    gap: 0 8px;
  }
</style>
