<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { toast } from "../state/toast.svelte";
</script>

{#if toast.current}
  <div class={["toast", { failed: toast.current.failed }]} role="alert">
    <p class="message">{toast.current.text}</p>
    <button aria-label="Dismiss" onclick={toast.dismiss}><X size={15} /></button>
  </div>
{/if}

<style>
  .toast {
    position: fixed;
    right: 12px;
    bottom: 52px;
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: 440px;
    padding: 10px 8px 10px 14px;
    border: 1px solid var(--line);
    border-left: 4px solid var(--good);
    border-radius: var(--radius);
    background: var(--panel);
    box-shadow: 0 4px 18px #0003;
  }

  .failed {
    border-left-color: var(--bad);
  }
</style>
