<script lang="ts">
  import { untrack } from "svelte";
  import type { Equipment, ArmView } from "../../bindings";
  import { rig } from "../../state/rig.svelte";
  import { sentence } from "../../words";

  const { arm, equipment }: { arm: ArmView | null; equipment: Equipment } = $props();
  const form = $state(untrack(() => structuredClone(arm?.connection ?? equipment.usual_connection)));
  const isReal = $derived(form.firmware !== "demo");

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    const connection = form.firmware ? { ...form, ...(isReal ? {} : { port: "", homes: true }) } : null;
    void rig.do({ kind: "arm", connection });
  }
</script>

<form {onsubmit}>
  <label>
    Kind
    <select name="firmware" bind:value={form.firmware}>
      {#each equipment.firmwares as [id, name] (id)}<option value={id}>{name}</option>{/each}
      <option value="demo">Demo arm</option>
      <option value="">None</option>
    </select>
  </label>
  {#if form.firmware && isReal}
    <div class="row">
      <label>
        Port
        <input
          name="port"
          list="ports"
          placeholder="Click to choose"
          required
          bind:value={form.port}
          onfocus={rig.lookForEquipment}
        />
      </label>
      <label class="narrow">
        Baud<input type="number" min="300" placeholder="Usual" bind:value={form.baud} />
      </label>
    </div>
    <datalist id="ports">
      {#each equipment.ports as [path, description] (path)}<option value={path}>{description}</option>{/each}
    </datalist>
    <label><input type="checkbox" bind:checked={form.homes} /> It can home by itself</label>
    {#if form.firmware === "grbl-servo"}
      <div class="row">
        <label>Pen up (S)<input type="number" required min="0" bind:value={form.servo.up} /></label>
        <label>Pen down (S)<input type="number" required min="0" bind:value={form.servo.down} /></label>
        <label>Swing (ms)<input type="number" required min="0" bind:value={form.servo.milliseconds} /></label>
      </div>
    {/if}
  {/if}
  <button class={arm?.is_connected ? "outlined" : "main"} disabled={rig.busy}>
    {!form.firmware ? "Go without an arm" : rig.busy ? "Connecting…" : "Connect"}
  </button>
</form>
{#if arm?.is_connected}
  <p class="hint">
    Connected. Nothing moves until you press Start the arm. Homing goes wherever the firmware takes it, so
    clear its way.
  </p>
{:else if arm?.halt && !rig.busy}
  <p class="message failed" role="alert">{sentence(arm.halt)}</p>
{/if}

<style>
  form {
    display: grid;
    gap: 8px;
  }

  .narrow {
    flex: 0 0 100px;
  }
</style>
