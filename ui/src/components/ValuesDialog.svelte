<script lang="ts">
  import type { ValuesQuestion } from "../state/sessions.svelte";
  import Dialog from "./Dialog.svelte";

  const { variables, kept, run }: ValuesQuestion = $props();
  const values = $state<Record<string, string>>({});
</script>

<Dialog title="This run needs values" action="Run" after={() => run($state.snapshot(values))}>
  {#each Object.entries(variables) as [name, secret] (name)}
    <label>
      {name}<input
        {name}
        type={secret ? "password" : "text"}
        required
        autocomplete="off"
        bind:value={values[name]}
      />
    </label>
  {/each}
  <p class="hint">They are kept {kept}, and are never saved.</p>
</Dialog>
