<script lang="ts">
  import { untrack } from "svelte";
  import { sessions } from "../state/sessions.svelte";
  import { fileName } from "../words";
  import Dialog from "./Dialog.svelte";

  const { renaming }: { renaming: boolean } = $props();
  let name = $state(untrack(() => (renaming ? fileName(sessions.open?.name ?? "") : "")));
</script>

<Dialog
  title={renaming ? "Rename the test" : "New test"}
  action={renaming ? "Rename" : "Create"}
  work={() => sessions.request(renaming ? { kind: "rename", to: name } : { kind: "create", name })}
>
  <label>
    Name
    <input required placeholder="Buy a plant" bind:value={name} />
  </label>
</Dialog>
