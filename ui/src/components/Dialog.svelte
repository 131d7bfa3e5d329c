<!-- A form that closes when its work is done, and stays with the reason when that fails. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { rig } from "../state/rig.svelte";
  import { sessions } from "../state/sessions.svelte";
  import { explain } from "../words";
  import StopArm from "./rig/StopArm.svelte";

  interface Props {
    title: string;
    /** The main button's label. Without one there is only Close. */
    action?: string | undefined;
    work?: () => Promise<unknown>;
    /** Comes once the dialog has gone. */
    after?: () => unknown;
    /** For pictures. It closes, and does not cancel. */
    wide?: boolean;
    /** For an editor. */
    roomy?: boolean;
    children: Snippet;
    /** Further buttons, before the main one. */
    buttons?: Snippet;
  }

  const { title, action, work, after, wide = false, roomy = false, children, buttons }: Props = $props();
  let dialog: HTMLDialogElement;
  let problem = $state("");
  let done = false;

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      await work?.();
      done = true;
      dialog.close();
    } catch (failure) {
      problem = explain(failure);
    }
  }

  function onclose(): void {
    if (done) void after?.();
    sessions.question = undefined;
  }

  $effect(() => {
    dialog.showModal();
    dialog.querySelector("input")?.select();
  });
</script>

<dialog bind:this={dialog} class={{ wide: wide || roomy }} aria-labelledby="dialog-title" {onclose}>
  <form {onsubmit}>
    <h1 id="dialog-title" class="message">{title}</h1>
    {@render children()}
    {#if problem}<p class="message failed" role="alert">{problem}</p>{/if}
    <footer>
      <button type="button" class="outlined" onclick={() => dialog.close()}>
        {wide || !action ? "Close" : "Cancel"}
      </button>
      {@render buttons?.()}
      {#if action}<button class="main">{action}</button>{/if}
    </footer>
    <!-- A dialog shuts off the one in the left panel. -->
    {#if rig.mayMove}<StopArm />{/if}
  </form>
</dialog>

<style>
  dialog {
    width: 480px;
    margin: auto;
  }

  .wide {
    width: fit-content;
    min-width: 480px;
  }

  form {
    display: grid;
    gap: 10px;
  }

  footer {
    display: flex;
    justify-content: end;
    gap: 8px;
    margin-top: 4px;
  }
</style>
