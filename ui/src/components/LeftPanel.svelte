<!-- Every view has one, so the arm can be stopped from each. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { rig } from "../state/rig.svelte";
  import ArmControls from "./rig/ArmControls.svelte";
  import Views from "./Views.svelte";

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<aside class="left" aria-label={label}>
  <Views />
  {@render children()}
  {#if rig.open}<ArmControls open={rig.open} />{/if}
</aside>
