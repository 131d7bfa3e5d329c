<script lang="ts">
  import type { Point } from "../geometry";
  import { menu, type Group } from "../state/menu.svelte";

  const { at, groups }: { at: Point; groups: Group[] } = $props();
  let dialog: HTMLDialogElement;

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
  aria-label="Menu"
  style:translate="min({at[0]}px, 100vw - 100% - 8px) min({at[1]}px, 100vh - 100% - 8px)"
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
    inset: 0 auto auto 0;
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
