<script lang="ts">
  import { untrack } from "svelte";
  import { sessions } from "../state/sessions.svelte";
  import Dialog from "./Dialog.svelte";
  import YamlEditor from "./YamlEditor.svelte";

  const { was }: { was: string } = $props();
  let source = $state(untrack(() => was));
</script>

<Dialog
  title="Edit {sessions.open?.name}"
  action="Save"
  work={() => sessions.request({ kind: "rewrite", was, source })}
  roomy
>
  <YamlEditor bind:source whole />
</Dialog>
