<script lang="ts">
  let { value = $bindable(), most }: { value: number | null; most: number } = $props();
</script>

<label><input type="number" required min="0.1" max={most} step="any" bind:value />minutes</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  input {
    width: 52px;
    height: 32px;
    padding: 0 6px;
  }
</style>
