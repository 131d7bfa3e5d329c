<script lang="ts">
  import { rig } from "../../state/rig.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import { sources } from "../../state/sources.svelte";
  import Dialog from "../Dialog.svelte";

  let name = $state("");

  async function create(): Promise<void> {
    await sessions.request({ kind: "create_rig", name });
    rig.step = "picture";
    await sources.open({ kind: "rig", name: name.trim() });
  }
</script>

<Dialog title="New rig" action="Create" work={create}>
  <label>Name<input required placeholder="bench" bind:value={name} /></label>
</Dialog>
