<script lang="ts">
  import Passed from "@lucide/svelte/icons/check";
  import Skipped from "@lucide/svelte/icons/minus";
  import Running from "@lucide/svelte/icons/play";
  import Failed from "@lucide/svelte/icons/x";
  import * as api from "../api";
  import type { StepView } from "../bindings";
  import { sessions } from "../state/sessions.svelte";

  interface Props {
    step: StepView;
    index: number;
    selected: boolean;
    /** Whether it is kept in view. */
    followed: boolean;
    /** Where a dragged or a recorded step would land. */
    edge: "above" | "below" | undefined;
  }

  const MARKS = { running: Running, passed: Passed, skipped: Skipped, failed: Failed };
  const { step, index, selected, followed, edge }: Props = $props();
  let row: HTMLLIElement;
  /** A long test would otherwise ask for thousands of pictures at once. */
  let wasInView = $state(false);
  const Mark = $derived(step.mark && MARKS[step.mark]);

  // A look's name is its own only within one test.
  const look = $derived(step.look && `${sessions.open?.name}/${step.look}`);
  const thumbnail = $derived(look && wasInView ? api.thumbnail(look.slice(look.lastIndexOf("/") + 1)) : null);

  $effect(() => {
    const observer = new IntersectionObserver(
      (changes) => (wasInView ||= changes.some((change) => change.isIntersecting)),
    );
    observer.observe(row);
    return () => observer.disconnect();
  });

  $effect(() => {
    // The verdict takes room from the list when it appears.
    void sessions.open?.verdict;
    if (followed) row.scrollIntoView({ block: "nearest" });
  });
</script>

<li
  bind:this={row}
  id="step-{index}"
  role="option"
  aria-selected={selected}
  data-step={index}
  class={[step.mark, edge]}
>
  <span class="number hint">{index + 1}</span>
  <span class="mark">
    {#if Mark}<Mark size={15} strokeWidth={3} role="img" aria-label={step.mark} />{/if}
  </span>
  <span class="sentence">{step.sentence}</span>
  {#await thumbnail then src}
    {#if src}<img {src} alt="" draggable="false" />{/if}
  {/await}
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 42px;
    padding: 4px 8px 4px 4px;
    border-radius: var(--radius);
    scroll-margin: 56px;
  }

  li:hover,
  .running {
    background: var(--hover);
  }

  li[aria-selected="true"] {
    background: var(--accent-soft);
  }

  .above {
    box-shadow: 0 -2px var(--accent);
  }

  .below {
    box-shadow: 0 2px var(--accent);
  }

  .number {
    min-width: 18px;
    text-align: right;
  }

  .mark {
    display: flex;
    flex: 0 0 15px;
    margin: 0 -3px;
  }

  .running .mark {
    color: var(--accent);
  }

  .passed .mark {
    color: var(--good);
  }

  .failed .mark {
    color: var(--bad);
  }

  .sentence {
    flex: 1;
    overflow-wrap: anywhere;
  }

  img {
    max-width: 84px;
    max-height: 32px;
    border-radius: 4px;
    outline: 1px solid var(--line);
  }
</style>
