<script lang="ts">
  import Sliders from "@lucide/svelte/icons/sliders-horizontal";
  import { onMount } from "svelte";
  import { inspector } from "../../state/inspector.svelte";
  import { mirror } from "../../state/mirror.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import ByHand from "../ByHand.svelte";
  import TextModel from "../TextModel.svelte";
  import Tool from "../Tool.svelte";
  import ElementRow from "./ElementRow.svelte";
  import Filters from "./Filters.svelte";
  import Selected from "./Selected.svelte";
  import TryBox from "./TryBox.svelte";

  const listed = $derived(mirror.listed);
  let showsFilters = $state(false);

  const whyEmpty = $derived.by(() => {
    if (!listed?.picture || listed.scene.status === "lost")
      return "Choose a phone, or drop an image on this window.";
    if (!listed.scene.settled) return "Looking…";
    if (inspector.search.trim()) return "No element has these words.";
    return inspector.all.length > 0
      ? "Every class here is hidden. Turn one on under Filters."
      : "Nothing scores this high. Lower the confidence under Filters.";
  });

  onMount(() => {
    const end = new AbortController();
    void inspector.follow(end.signal);
    return () => end.abort();
  });
</script>

<TryBox />
{#if sessions.ui?.asking}<ByHand step={sessions.ui.asking} />{/if}
{#if sessions.ui?.text_problem}<div><TextModel problem={sessions.ui.text_problem} /></div>{/if}
<form onsubmit={(event) => event.preventDefault()}>
  <input aria-label="Search the elements" placeholder="Search the elements" bind:value={inspector.search} />
  <Tool
    name="Filters"
    Icon={Sliders}
    disabled={false}
    on={showsFilters}
    onclick={() => (showsFilters = !showsFilters)}
  />
</form>
{#if showsFilters}<Filters />{/if}
{#if listed?.picture && inspector.rows.length > 0}
  <ul aria-label="Elements">
    {#each inspector.rows as row, index (index)}
      <ElementRow {row} picture={listed.picture} frameWidth={listed.scene.width} />
    {/each}
  </ul>
{:else}
  <p class="hint">{whyEmpty}</p>
{/if}
{#if inspector.selected}<Selected row={inspector.selected} />{/if}

<style>
  form,
  div {
    display: flex;
    gap: 4px;
    padding: 8px 8px 4px 12px;
  }

  input {
    flex: 1;
    min-width: 0;
    padding: 5px 8px;
  }

  ul,
  p {
    flex: 1;
    overflow-y: auto;
    padding: 4px 8px;
  }

  p {
    padding: 24px 16px;
    text-align: center;
  }
</style>
