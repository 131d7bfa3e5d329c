<script lang="ts">
  import { getCurrentWebview } from "@tauri-apps/api/webview";
  import { onMount } from "svelte";
  import * as api from "./api";
  import ExploreView from "./components/explore/ExploreView.svelte";
  import Menu from "./components/Menu.svelte";
  import Panel from "./components/Panel.svelte";
  import Questions from "./components/Questions.svelte";
  import ReviewView from "./components/review/ReviewView.svelte";
  import RigPanel from "./components/rig/RigPanel.svelte";
  import Sidebar from "./components/Sidebar.svelte";
  import Stage from "./components/Stage.svelte";
  import SuitesView from "./components/suites/SuitesView.svelte";
  import Toast from "./components/Toast.svelte";
  import TrainView from "./components/train/TrainView.svelte";
  import { onStopKey, onWindowKey } from "./keys";
  import { elements } from "./state/elements.svelte";
  import { input } from "./state/input.svelte";
  import { menu } from "./state/menu.svelte";
  import { rig } from "./state/rig.svelte";
  import { sessions } from "./state/sessions.svelte";
  import { sources } from "./state/sources.svelte";
  import { toast } from "./state/toast.svelte";
  import { view } from "./state/view.svelte";

  let dropping = $state(false);
  const model = $derived(sessions.ui?.model);
  const modelProblem = $derived(sessions.ui?.model_problem ?? sessions.ui?.icons_problem);

  async function start(): Promise<void> {
    const [problem, hasWorkspace] = await api.start();
    if (problem) toast.fail(problem);
    await getCurrentWebview().onDragDropEvent(({ payload }) => {
      dropping = payload.type === "enter" || payload.type === "over";
      if (payload.type !== "drop" || !payload.paths[0]) return;
      if (!view.showsPhone) view.current = "Mirror";
      void sources.open({ kind: "image", path: payload.paths[0] });
    });
    const { rigs } = await sessions.start(hasWorkspace);
    await Promise.all([sources.watch(rigs), sessions.watch(), rig.watch()]);
  }

  /** A click on a button leaves the keys with the phone's screen. */
  function keepFocus(event: MouseEvent): void {
    if (event.target instanceof Element && event.target.closest("aside:not(.rig) button"))
      event.preventDefault();
  }

  // What was typed becomes a step as soon as the typing ends.
  $effect(() => {
    if (sessions.recording && !input.typing) void sessions.do({ kind: "finish_typing" });
  });

  // Another model may have other classes.
  $effect(() => {
    if (model !== undefined) api.settings().then((settings) => (elements.settings = settings), toast.fail);
  });

  $effect(() => {
    if (modelProblem) toast.fail(modelProblem);
  });

  $effect(() => {
    if (rig.inView) void rig.lookForEquipment();
    if (!view.showsPhone) input.stopTyping();
  });

  onMount(() => void start().catch(toast.fail));
</script>

<svelte:window onkeydowncapture={onStopKey} onkeydown={onWindowKey} onmousedown={keepFocus} />

<div class="app">
  {#if view.current === "Review"}
    <ReviewView />
  {:else if view.current === "Train"}
    <TrainView />
  {:else if view.current === "Explore"}
    <ExploreView />
  {:else if view.current === "Suites"}
    <SuitesView />
  {:else}
    <Sidebar />
    <Stage />
    {#if rig.inView}<RigPanel />{:else}<Panel />{/if}
  {/if}
</div>
<Questions />
{#if menu.current}<Menu at={menu.current.at} groups={menu.current.groups} />{/if}
<Toast />
{#if dropping}<div class="drop">Drop an image to find its elements</div>{/if}

<style>
  .app {
    display: grid;
    grid-template: 100vh / 296px minmax(0, 1fr) clamp(320px, 27vw, 440px);
  }

  .drop {
    position: fixed;
    inset: 10px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: var(--accent-soft);
    font-size: 16px;
    opacity: 0.92;
  }
</style>
