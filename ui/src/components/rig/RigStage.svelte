<!-- What a step of the set-up shows in place of the mirror. -->
<script lang="ts">
  import { rig } from "../../state/rig.svelte";
  import Corners from "./Corners.svelte";
  import Handle from "./Handle.svelte";
  import LivePhoto from "./LivePhoto.svelte";
  import Marks from "./Marks.svelte";

  const marking = $derived(rig.step === "calibrate" && !!rig.open?.corners);
</script>

<LivePhoto straight={marking}>
  {#if rig.step === "picture"}
    <Corners />
  {:else if rig.step === "limits" && rig.open?.arm?.marked.length}
    <Marks arm={rig.open.arm} />
  {:else if marking && rig.byHand}
    <Handle at={rig.mark} name="The point to touch" label="Touch here" onmove={(to) => (rig.mark = to)} />
  {/if}
</LivePhoto>
