<script lang="ts">
  import { sessions } from "../state/sessions.svelte";
  import Dialog from "./Dialog.svelte";

  interface Props {
    /** The flag marks a secret. */
    variables: Record<string, boolean | undefined>;
    from: number;
    to: number;
  }

  const { variables, from, to }: Props = $props();
  const values = $state<Record<string, string>>({});
</script>

<Dialog
  title="This run needs values"
  action="Run"
  work={() => sessions.request({ kind: "set_values", values })}
  after={() => sessions.run(from, to)}
>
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
  <p class="hint">They are kept until the test is closed, and are never saved.</p>
</Dialog>
