<script lang="ts">
  import * as api from "../api";
  import { rig } from "../state/rig.svelte";
  import { sources } from "../state/sources.svelte";
  import { explain } from "../words";
  import StopArm from "./rig/StopArm.svelte";

  const { onclose }: { onclose: () => void } = $props();

  let [address, pairingAddress, code] = $state(["", "", ""]);
  let dialog: HTMLDialogElement;
  let busy = $state(false);
  let outcome = $state<{ text: string; failed: boolean }>();

  async function submit(event: SubmitEvent, work: () => Promise<void>): Promise<void> {
    event.preventDefault();
    [busy, outcome] = [true, { text: "Asking the phone…", failed: false }];
    await work().catch((failure: unknown) => (outcome = { text: explain(failure), failed: true }));
    busy = false;
  }

  async function connect(): Promise<void> {
    await sources.open({ kind: "adb", serial: await api.connect(address) });
    dialog.close();
  }

  async function pair(): Promise<void> {
    await api.pair(pairingAddress, code);
    outcome = {
      text: "Paired. Now connect, with the address on the Wireless debugging page.",
      failed: false,
    };
  }

  $effect(() => dialog.showModal());
</script>

<dialog bind:this={dialog} {onclose} aria-labelledby="wifi-title">
  <h1 id="wifi-title">Connect over Wi-Fi</h1>
  <p class="hint">On the phone, open Settings › Developer options › Wireless debugging.</p>
  <form onsubmit={(event) => submit(event, connect)}>
    <label>
      Address and port<input name="address" required placeholder="192.168.1.20:5555" bind:value={address} />
    </label>
    <button class="main" disabled={busy}>Connect</button>
  </form>
  <p class="hint">The first time, choose “Pair device with pairing code” there.</p>
  <form onsubmit={(event) => submit(event, pair)}>
    <label>
      Pairing address<input
        name="pairing"
        required
        placeholder="192.168.1.20:37215"
        bind:value={pairingAddress}
      />
    </label>
    <label class="code">
      Code<input name="code" required inputmode="numeric" placeholder="123456" bind:value={code} />
    </label>
    <button class="outlined" disabled={busy}>Pair</button>
  </form>
  <footer>
    <p class={["message", { failed: outcome?.failed }]} role="status">{outcome?.text}</p>
    {#if rig.mayMove}<StopArm />{/if}
    <button class="outlined" onclick={() => dialog.close()}>Close</button>
  </footer>
</dialog>

<style>
  dialog {
    width: 440px;
    margin: auto;
  }

  h1 {
    margin-bottom: 8px;
  }

  form,
  footer {
    display: flex;
    align-items: end;
    gap: 8px;
  }

  form {
    margin: 8px 0 20px;
  }

  label,
  footer p {
    flex: 1;
  }

  .code {
    flex: 0 0 84px;
  }
</style>
