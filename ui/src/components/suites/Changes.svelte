<!-- A target that has changed, old beside new. -->
<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../../api";
  import type { ChangedTarget } from "../../bindings";
  import { suite } from "../../state/suite.svelte";
  import { explain, sentence } from "../../words";
  import PointPicker from "../PointPicker.svelte";

  const { change }: { change: ChangedTarget } = $props();
  const pictures = untrack(() => api.changePictures(change.id));
  let at = $state.raw(untrack(() => change.at ?? undefined));
</script>

<section aria-label="A changed target">
  {#await pictures then [old, now]}
    {#if old}
      <figure>
        <figcaption><h2>Recorded</h2></figcaption>
        <img alt="The screen that it was recorded on" src={old} />
      </figure>
    {/if}
    <figure>
      <figcaption><h2>Now</h2></figcaption>
      <PointPicker alt="The screen in the last run" src={now} bind:at />
    </figure>
  {:catch failure}
    <p class="message failed">{explain(failure)}</p>
  {/await}
  <div>
    <h2>{change.test}, step {change.step + 1}</h2>
    <b class="message">{change.sentence}</b>
    {#if change.miss}
      <p class="message failed">{sentence(change.miss)}</p>
      <p>If the target is there with a new look, click it.</p>
    {:else}
      <p>It was found at the ring, but it looks different now.</p>
    {/if}
    <button class="main" disabled={!at} onclick={() => at && suite.settle(change.id, at)}>
      Accept the new look
    </button>
    <button class="outlined" onclick={() => suite.settle(change.id, null)}>Keep the old one</button>
  </div>
</section>

<style>
  section {
    display: flex;
    justify-content: center;
    gap: 18px;
    overflow: auto;
    padding: 12px 18px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--panel);
  }

  figure :global(img) {
    display: block;
    max-width: calc((100vw - 640px) / 2);
    max-height: calc(100vh - 120px);
    border-radius: 6px;
    outline: 1px solid var(--line);
  }

  div {
    display: grid;
    flex: 0 0 230px;
    align-content: center;
    gap: 10px;
  }
</style>
