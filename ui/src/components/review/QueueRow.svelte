<script lang="ts" module>
  const MAX_CACHED = 600;
  /** A row that is only scrolled past asks for no picture. */
  const REST_MS = 90;
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is to follow this cache
  const thumbnails = new Map<string, string>();
</script>

<script lang="ts">
  import Check from "@lucide/svelte/icons/circle-check";
  import * as api from "../../api";
  import type { QueueEntry } from "../../bindings";
  import { review } from "../../state/review.svelte";
  import { REASONS } from "../../words";

  const { frame, height }: { frame: QueueEntry; height: number } = $props();
  const id = $derived(frame.id);
  let thumbnail = $derived(thumbnails.get(id));
  const [first, ...others] = $derived(frame.reasons.map((reason) => REASONS[reason]));
  const detail = $derived(
    frame.stage === "waiting"
      ? [...others.slice(0, 1), ...(frame.seen > 1 ? [`Met ${frame.seen} times`] : [])].join(". ")
      : { partial: "Partly reviewed", complete: "Complete" }[frame.stage],
  );

  async function fetch(): Promise<void> {
    const side = Math.round(height * devicePixelRatio);
    const wanted = id;
    if (thumbnails.size > MAX_CACHED) thumbnails.clear();
    thumbnails.set(wanted, (thumbnail = await api.picture(wanted, { width: side, height: side })));
  }

  $effect(() => {
    // Why a picture does not open is told when its frame is chosen.
    const timer = thumbnail ? undefined : setTimeout(() => void fetch().catch(() => undefined), REST_MS);
    return () => clearTimeout(timer);
  });
</script>

<li style:height="{height}px">
  <!-- N and P walk these, so they take no turn in the Tab order. -->
  <button
    class={{ on: id === review.id }}
    aria-current={id === review.id}
    tabindex="-1"
    title={[first, ...others].join(". ")}
    onclick={() => review.open(id)}
  >
    <span class="picture">
      {#if thumbnail}<img src={thumbnail} alt="" />{/if}
    </span>
    <span class="words">{first ?? "Kept"}<span class="hint">{detail}</span></span>
    {#if frame.stage === "complete"}<Check size={16} color="var(--good)" />{/if}
  </button>
</li>

<style>
  button {
    width: 100%;
    height: calc(100% - 2px);
    padding: 4px 8px 4px 4px;
    overflow: hidden;
    line-height: 1.25;
  }

  .picture {
    display: grid;
    flex: none;
    place-items: center;
    width: 46px;
  }

  img {
    max-width: 46px;
    max-height: 66px;
    border: 1px solid var(--line);
  }

  .words {
    display: grid;
    flex: 1;
    gap: 2px;
  }
</style>
