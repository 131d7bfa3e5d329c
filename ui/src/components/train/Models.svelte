<script lang="ts">
  import Check from "@lucide/svelte/icons/circle-check";
  import { train } from "../../state/train.svelte";
  import { JUDGEMENTS } from "../../words";
  import LeftPanel from "../LeftPanel.svelte";

  const when = new Intl.DateTimeFormat(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
</script>

{#snippet row(name: string | null, detail: string)}
  <li>
    <button
      class={{ on: name === train.shown.name }}
      aria-current={name === train.shown.name}
      onclick={() => train.show(name)}
    >
      <span>{name ?? "Built-in"}<span class="hint">{detail}</span></span>
      {#if name === train.inUse}<Check size={16} color="var(--good)" aria-label="In use" />{/if}
    </button>
  </li>
{/snippet}

<LeftPanel label="Models">
  <h2>Models</h2>
  <ul>
    {#each train.models as { name, made, judgement } (name)}
      {@render row(name, made && judgement ? `${JUDGEMENTS[judgement]}, ${when.format(made * 1000)}` : "")}
    {/each}
    {@render row(null, "")}
  </ul>
</LeftPanel>

<style>
  h2 {
    padding: 4px 16px;
  }

  ul {
    overflow-y: auto;
    padding: 0 8px;
  }

  button {
    width: 100%;
  }

  button > span {
    display: grid;
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
