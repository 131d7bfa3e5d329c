<script lang="ts">
  import Camera from "@lucide/svelte/icons/camera";
  import Flag from "@lucide/svelte/icons/flag";
  import ImageIcon from "@lucide/svelte/icons/image";
  import Keyboard from "@lucide/svelte/icons/keyboard";
  import Pause from "@lucide/svelte/icons/pause";
  import Back from "@lucide/svelte/icons/chevron-left";
  import Home from "@lucide/svelte/icons/circle";
  import Recents from "@lucide/svelte/icons/square";
  import Help from "@lucide/svelte/icons/circle-help";
  import Doctor from "@lucide/svelte/icons/stethoscope";
  import Wifi from "@lucide/svelte/icons/wifi";
  import { input } from "../state/input.svelte";
  import { mirror } from "../state/mirror.svelte";
  import { review } from "../state/review.svelte";
  import { rig } from "../state/rig.svelte";
  import { sessions } from "../state/sessions.svelte";
  import { sources } from "../state/sources.svelte";
  import { CONTROL } from "../words";
  import Phones from "./Phones.svelte";
  import LeftPanel from "./LeftPanel.svelte";
  import WifiDialog from "./WifiDialog.svelte";

  const KEYS = [
    { key: "back", name: "Back", Icon: Back },
    { key: "home", name: "Home", Icon: Home },
    { key: "recents", name: "Recents", Icon: Recents },
  ] as const;

  let wifi = $state(false);
  const frozen = $derived(mirror.shown?.scene.frozen ?? false);
  const hasPicture = $derived(mirror.shown?.picture !== undefined);
</script>

<LeftPanel label="Phones and controls">
  <div>
    <section>
      <h2>Phones</h2>
      <Phones />
      <button onclick={() => (wifi = true)}><Wifi size={16} />Connect over Wi-Fi</button>
      <button onclick={sources.openImage}><ImageIcon size={16} />Open an image<kbd>{CONTROL} O</kbd></button>
    </section>
    <section>
      <h2>Controls</h2>
      {#each KEYS as { key, name, Icon } (key)}
        <button disabled={!input.possible} onclick={() => input.press(key)}>
          <Icon size={16} />{name}<kbd>{name[0]}</kbd>
        </button>
      {/each}
      <button
        disabled={!input.possible}
        class={{ on: input.typing }}
        aria-pressed={input.typing}
        onclick={input.toggleTyping}
      >
        <Keyboard size={16} />Type on the phone<kbd>{input.typing ? "Esc" : "T"}</kbd>
      </button>
      <button disabled={!hasPicture} class={{ on: frozen }} aria-pressed={frozen} onclick={mirror.freeze}>
        <Pause size={16} />Freeze<kbd>F</kbd>
      </button>
      <button disabled={!hasPicture} onclick={review.flag}>
        <Flag size={16} />Flag for review<kbd>M</kbd>
      </button>
      <button disabled={!hasPicture} onclick={sources.saveScreenshot}>
        <Camera size={16} />Save a screenshot<kbd>{CONTROL} S</kbd>
      </button>
    </section>
    {#if !rig.open}
      <section class="help">
        <p class="hint">
          Click to tap, hold to long-press, drag or scroll to swipe, and right-click for more.
        </p>
        <button onclick={() => (sessions.question = { kind: "keys" })}>
          <Help size={16} />All keys<kbd>F1</kbd>
        </button>
        <button onclick={() => (sessions.question = { kind: "checkup" })}>
          <Doctor size={16} />Check this computer
        </button>
      </section>
    {/if}
  </div>
</LeftPanel>
{#if wifi}<WifiDialog onclose={() => (wifi = false)} />{/if}

<style>
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 14px;
    overflow-y: auto;
    padding: 4px 8px 10px;
  }

  h2,
  p {
    padding: 0 8px;
  }

  h2 {
    margin-bottom: 4px;
  }

  section button {
    width: 100%;
  }

  .help {
    margin-top: auto;
  }

  p {
    margin-bottom: 6px;
  }
</style>
