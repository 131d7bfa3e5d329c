<script lang="ts">
  import { innerHeight, innerWidth } from "svelte/reactivity/window";
  import type { Point } from "../geometry";
  import { menu, type Group } from "../state/menu.svelte";

  const { at, groups }: { at: Point; groups: Group[] } = $props();
  let dialog: HTMLDialogElement;
  let [width, height] = $state([0, 0]);

  function onkeydown(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    const items = [...dialog.querySelectorAll<HTMLElement>("button:enabled")];
    items.at((items.findIndex((item) => item === document.activeElement) + by) % items.length)?.focus();
  }

  $effect(() => dialog.showModal());
</script>

<dialog
  bind:this={dialog}
  bind:offsetWidth={width}
  bind:offsetHeight={height}
  aria-label="Menu"
  style:left="{Math.min(at[0], (innerWidth.current ?? 0) - width - 8)}px"
  style:top="{Math.min(at[1], (innerHeight.current ?? 0) - height - 8)}px"
  onclose={() => (menu.current = undefined)}
  onpointerdown={(event) => event.target === dialog && dialog.close()}
  oncontextmenu={(event) => event.preventDefault()}
  {onkeydown}
>
  {#each groups as { title, items }, index (index)}
    <section>
      {#if title}<h2>{title}</h2>{/if}
      {#each items as { label, keys, disabled, act } (label)}
        <button
          {disabled}
          onclick={() => {
            dialog.close();
            act();
          }}
        >
          {label}{#if keys}<kbd>{keys}</kbd>{/if}
        </button>
      {/each}
    </section>
  {/each}
</dialog>

<style>
  dialog {
    position: fixed;
    width: max-content;
    min-width: 220px;
    padding: 0;
    border-radius: 9px;
    box-shadow: 0 6px 24px #0004;
  }

  dialog::backdrop {
    background: none;
  }

  section {
    padding: 4px;
  }

  section + section {
    border-top: 1px solid var(--line);
  }

  h2 {
    padding: 4px 8px 2px;
  }

  button {
    width: 100%;
    gap: 24px;
  }
</style>
