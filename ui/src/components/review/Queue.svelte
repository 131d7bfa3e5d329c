<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import Upload from "@lucide/svelte/icons/upload";
  import Warning from "@lucide/svelte/icons/triangle-alert";
  import { job } from "../../state/job.svelte";
  import { menu } from "../../state/menu.svelte";
  import { review } from "../../state/review.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import { count, percent } from "../../words";
  import LeftPanel from "../LeftPanel.svelte";
  import QueueRow from "./QueueRow.svelte";

  const ROW_PX = 76;
  const FORMS = [
    ["yolo", "YOLO"],
    ["coco", "COCO"],
    ["voc", "Pascal VOC"],
  ] as const;

  let list: HTMLDivElement;
  let [top, height] = $state([0, 0]);
  const frames = $derived(review.frames ?? []);
  // Only the rows in sight exist, so that thousands of frames cost no more than ten.
  const first = $derived(Math.max(Math.floor(top / ROW_PX) - 2, 0));
  const inSight = $derived(frames.slice(first, first + Math.ceil(height / ROW_PX) + 5));

  function chooseForm({ currentTarget }: MouseEvent & { currentTarget: HTMLElement }): void {
    const { left, top } = currentTarget.getBoundingClientRect();
    const items = FORMS.map(([form, label]) => ({ label, act: () => void review.exportLabels(form) }));
    menu.current = { at: [left, top], groups: [{ title: "Export complete frames as", items }] };
  }

  function showProblems(): void {
    sessions.question = { kind: "problems", title: "These frames do not open.", problems: review.problems };
  }

  $effect(() => {
    const start = review.index * ROW_PX;
    if (start >= 0) list.scrollTop = Math.min(Math.max(list.scrollTop, start + ROW_PX - height), start);
  });
</script>

<LeftPanel label="Frames">
  <h2>{review.at("waiting")} waiting, {review.at("partial") + review.at("complete")} reviewed</h2>
  <div bind:this={list} bind:clientHeight={height} onscroll={() => (top = list.scrollTop)}>
    <ul aria-label="Queue" style:height="{frames.length * ROW_PX}px" style:padding-top="{first * ROW_PX}px">
      {#each inSight as frame (frame.id)}<QueueRow {frame} height={ROW_PX} />{/each}
    </ul>
  </div>
  <footer>
    {#if review.problems.length > 0}
      <button class="bad" onclick={showProblems}>
        <Warning size={16} />{count(review.problems.length, "frame")} cannot be read
      </button>
    {/if}
    {#if job.kind === "import"}
      <button onclick={job.cancel}>Importing… {percent(job.progress?.done ?? 0)}<kbd>Cancel</kbd></button>
    {:else}
      <button disabled={!!job.kind} onclick={review.importLabels}><Download size={16} />Import labels</button>
    {/if}
    <button disabled={review.at("complete") === 0} onclick={chooseForm}>
      <Upload size={16} />Export labels
    </button>
  </footer>
</LeftPanel>

<style>
  h2 {
    padding: 4px 16px;
  }

  div {
    flex: 1;
    overflow-y: auto;
    padding: 0 8px;
  }

  footer {
    display: grid;
    padding: 6px 8px;
    border-top: 1px solid var(--line);
  }
</style>
