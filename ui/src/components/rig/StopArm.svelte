<script lang="ts">
  import Stop from "@lucide/svelte/icons/octagon-x";
  import { rig } from "../../state/rig.svelte";
</script>

<button type="button" class="main" title="Esc" onclick={rig.stop}><Stop size={18} />Stop the arm</button>

<style>
  button {
    --accent: var(--bad);
    font-weight: 600;
  }
</style>
