<script lang="ts">
  import { open as choose } from "@tauri-apps/plugin-dialog";
  import type { Lens, RigView } from "../../bindings";
  import { rig } from "../../state/rig.svelte";
  import Cables from "./Cables.svelte";

  const USB = "usb:";
  const { open }: { open: RigView } = $props();
  const real = $derived(typeof open.camera === "object" ? open.camera : null);
  const usb = $derived(real && "usb" in real ? real.usb : undefined);
  const url = $derived(real && "mjpeg" in real ? real.mjpeg.url : "");
  const saved = $derived(usb ? USB + usb.name : real ? Object.keys(real)[0] : open.camera ? "demo" : "");
  let choice = $derived(saved);
  const cameras = $derived(
    new Map<string, readonly number[][]>([
      ...(usb ? [[usb.name, []] as const] : []),
      ...(rig.equipment?.cameras ?? []),
    ]),
  );

  async function use(source: Lens | null): Promise<void> {
    if ((await rig.do({ kind: "camera", source })) && source) await rig.do({ kind: "find_display" });
  }

  async function onchange(): Promise<void> {
    if (choice?.startsWith(USB)) await use({ usb: { name: choice.slice(USB.length), resolution: null } });
    else if (choice === "folder") {
      const path = await choose({ directory: true, title: "Choose the folder that photos arrive in" });
      if (path) await use({ folder: { path } });
      else choice = saved;
    } else if (choice !== "mjpeg") await use(choice === "demo" ? "demo" : null);
  }

  function useResolution(name: string, sides: string): void {
    const [width, height] = sides.split(",").map(Number);
    void use({ usb: { name, resolution: width && height ? { width, height } : null } });
  }
</script>

<label>
  Camera
  <select name="camera" bind:value={choice} disabled={rig.busy} {onchange} onfocus={rig.lookForEquipment}>
    <option value="">None</option>
    {#each cameras.keys() as name (name)}<option value={USB + name}>{name}</option>{/each}
    <option value="mjpeg">A stream at an address (MJPEG)</option>
    <option value="folder">A folder of photos</option>
    <option value="demo">Demo camera</option>
  </select>
</label>
{#if choice === "mjpeg"}
  <label>
    Address, then Enter
    <input
      placeholder="http://192.168.1.20:8080/video"
      value={url}
      onchange={({ currentTarget }) => use({ mjpeg: { url: currentTarget.value } })}
    />
  </label>
  {#if url.includes("***")}<p class="hint">
      Its password is kept on this computer, and not in the workspace.
    </p>{/if}
{:else if usb}
  <label>
    Resolution
    <select
      value={usb.resolution ? `${usb.resolution.width},${usb.resolution.height}` : ""}
      disabled={rig.busy}
      onchange={({ currentTarget }) => useResolution(usb.name, currentTarget.value)}
    >
      <option value="">Nearest to 1920 × 1080</option>
      {#each cameras.get(usb.name) ?? [] as sides (sides.join())}
        <option value={sides.join()}>{sides.join(" × ")}</option>
      {/each}
    </select>
  </label>
{/if}
{#if open.camera}
  <p class="hint">
    Open a light page on the phone, with the arm well clear of it. Drag a corner that is off, and turn until
    “Top left” is the screen's own.
  </p>
  <div class="row">
    <button class="outlined" disabled={rig.busy} onclick={() => rig.do({ kind: "find_display" })}>
      {rig.busy ? "Looking…" : "Find the display"}
    </button>
    <button class="outlined" disabled={rig.busy || !open.corners} onclick={() => rig.do({ kind: "turn" })}>
      Turn
    </button>
  </div>
{/if}
<label>
  Cable
  <select
    name="cable"
    value={open.cable ?? ""}
    disabled={rig.busy}
    onchange={({ currentTarget }) => rig.do({ kind: "cable", serial: currentTarget.value || null })}
  >
    <option value="">None</option>
    <Cables chosen={open.cable} />
  </select>
</label>
<p class="hint">A phone on ADB does whatever the camera and the arm do not: picture, touch, keys and apps.</p>
