<!-- The options of a list: the phones on ADB, and the demo phone where the rig has demo hardware. -->
<script lang="ts">
  import { rig } from "../../state/rig.svelte";
  import { sources } from "../../state/sources.svelte";

  const { chosen }: { chosen: string | null } = $props();
  const isAbsent = $derived(
    chosen && chosen !== "demo" && !sources.serials.some(([serial]) => serial === chosen),
  );
</script>

{#each sources.serials as [serial, name], index (index)}<option value={serial}>{name}</option>{/each}
{#if isAbsent}<option value={chosen}>{chosen} (not connected)</option>{/if}
{#if rig.open?.camera === "demo" || rig.arm?.connection.firmware === "demo" || chosen === "demo"}
  <option value="demo">Demo phone</option>
{/if}
