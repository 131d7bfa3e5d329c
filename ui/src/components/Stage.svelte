<script lang="ts" module>
  let closedNote = $state<string | null>(null);
</script>

<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { onDestroy, untrack } from "svelte";
  import { devicePixelRatio } from "svelte/reactivity/window";
  import { input } from "../state/input.svelte";
  import { mirror } from "../state/mirror.svelte";
  import { plan } from "../state/plan.svelte";
  import { rig } from "../state/rig.svelte";
  import { sessions } from "../state/sessions.svelte";
  import { toast } from "../state/toast.svelte";
  import { sentence } from "../words";
  import PlanPath from "./PlanPath.svelte";
  import Keys from "./rig/Keys.svelte";
  import RigStage from "./rig/RigStage.svelte";
  import Screen from "./Screen.svelte";

  let [width, height] = $state([0, 0]);
  const density = $derived(devicePixelRatio.current ?? 1);
  const scene = $derived(mirror.shown?.scene);

  const banner = $derived.by(() => {
    if (sessions.picking !== undefined)
      return `Click the new target of step ${sessions.picking + 1}. Esc cancels.`;
    // The arm is meant to be in the photo while it is set up.
    if (rig.showsPhoto && rig.step !== "picture") return undefined;
    if (input.typing) return "Typing on the phone. Keys and paste go there; Esc ends it.";
    if (scene?.frozen) return "Frozen. The phone takes no input until you press F.";
    if (scene?.notice && scene.status !== "stills") return sentence(scene.notice);
    return scene?.source && scene.status === "connecting" ? "Connecting…" : undefined;
  });

  /** It lasts as long as the phone is shown, so it lies beside the picture and can be closed. */
  const note = $derived(scene?.status === "stills" && scene.notice !== closedNote ? scene.notice : null);

  $effect(() => {
    const room = [Math.round(width * density), Math.round(height * density)] as const;
    if (room[0] > 0) untrack(() => mirror.follow(...room)).catch(toast.fail);
  });

  onDestroy(() => mirror.pause());
</script>

{#snippet keys()}<Keys />{/snippet}
{#snippet path()}<PlanPath touches={plan.preview?.touches ?? []} />{/snippet}

<main>
  <div class={["room", { noted: note }]} bind:clientWidth={width} bind:clientHeight={height}>
    {#if rig.showsPhoto}
      <RigStage />
    {:else if scene && mirror.shown?.picture}
      <Screen
        {scene}
        picture={mirror.shown.picture}
        scale={Math.min(width / scene.width, height / scene.height)}
        {density}
        overlay={rig.inView && rig.step === "keyboard" ? keys : plan.preview && path}
      />
    {/if}
  </div>
  <div class={["banner", { alone: !mirror.shown?.picture && !rig.showsPhoto }]} role="status">
    {#if banner}<p
        class={["message", { mode: sessions.picking !== undefined || input.typing || scene?.frozen }]}
      >
        {banner}
      </p>{/if}
  </div>
  {#if note}
    <div class="note hint" role="status">
      {sentence(note)}<button aria-label="Dismiss" onclick={() => (closedNote = note)}>
        <X size={14} />
      </button>
    </div>
  {/if}
</main>

<style>
  main {
    position: relative;
  }

  .room {
    position: absolute;
    inset: 18px;
    display: flex;
    align-items: center;
    justify-content: center;
  }

  .noted {
    bottom: 36px;
  }

  .note {
    position: absolute;
    inset: auto 18px 2px;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 4px;
  }

  .banner {
    position: absolute;
    inset: 6px 18px auto;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }

  .alone {
    top: 42%;
  }

  p {
    max-width: 520px;
    padding: 6px 14px;
    border: 1px solid var(--warning);
    border-radius: var(--radius);
    background: var(--panel);
    text-align: center;
  }

  .mode {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
