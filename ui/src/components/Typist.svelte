<!-- Takes the keys in typing mode. A real text field, so that dead keys, input methods and paste all work. -->
<script lang="ts">
  import { TYPED_KEYS } from "../keys";
  import { input } from "../state/input.svelte";

  let field: HTMLTextAreaElement;

  function send(): void {
    if (field.value) input.type(field.value);
    field.value = "";
  }

  function onkeydown(event: KeyboardEvent): void {
    const key = TYPED_KEYS[event.key];
    if (!key || event.isComposing) return;
    event.preventDefault();
    input.press(key);
  }

  /** Takes the focus back after a click on a control, unless that opened a dialog. */
  function keepFocus(): void {
    if (!document.querySelector("dialog")) field.focus();
  }

  $effect(keepFocus);
</script>

<svelte:window onclick={keepFocus} />

<textarea
  bind:this={field}
  aria-label="Text for the phone"
  spellcheck="false"
  autocapitalize="off"
  autocomplete="off"
  {onkeydown}
  oninput={(event) => !(event instanceof InputEvent && event.isComposing) && send()}
  oncompositionend={send}></textarea>

<style>
  textarea {
    position: absolute;
    bottom: 0;
    width: 1px;
    height: 1px;
    opacity: 0;
  }
</style>
