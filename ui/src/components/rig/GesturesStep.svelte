<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { RigView } from "../../bindings";
  import { input } from "../../state/input.svelte";
  import { rig } from "../../state/rig.svelte";
  import Tool from "../Tool.svelte";

  const { open }: { open: RigView } = $props();
  const names = $derived(new Set(["home", "back", "recents", ...Object.keys(open.gestures)]));
  let app = $state("");

  /** After the touches that came before it. */
  const teach = (name: string | null): Promise<boolean> =>
    input.inTurn(() => rig.do({ kind: "teach", name }));

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void teach(`open ${app.trim()}`);
  }
</script>

{#if open.teaching}
  <p>Do <b class="message">{open.teaching}</b> on the picture, with clicks and drags. The arm follows.</p>
  <p class="hint">It should work from any screen. To start an app afresh, close it in Recents first.</p>
  <button class="outlined on" onclick={() => teach(null)}>That was it</button>
{:else}
  <p class="hint">With no cable, the key and launch steps use these.</p>
  {#each names as name (name)}
    <div class="row">
      <span class="message">{name}{open.gestures[name] ? " ✓" : ""}</span>
      <button class="outlined narrow" onclick={() => teach(name)}>Teach</button>
      <Tool
        name="Forget {name}"
        Icon={X}
        disabled={!open.gestures[name]}
        onclick={() => rig.do({ kind: "forget_gesture", name })}
      />
    </div>
  {/each}
  <form class="row" {onsubmit}>
    <input aria-label="The app to open" required placeholder="App: com.example.shop" bind:value={app} />
    <button class="outlined narrow">Teach</button>
  </form>
{/if}
{#if open.arm?.connection.firmware === "demo"}
  <p class="hint">
    On the demo phone, swipe in from the left edge for Back, a little up from the bottom edge for Home, and
    past the middle for Recents, where a swipe up closes app.tapsight.fernway.
  </p>
{/if}

<style>
  form.row input {
    margin-top: 0;
  }
</style>
