<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Previous from "@lucide/svelte/icons/chevron-up";
  import Next from "@lucide/svelte/icons/chevron-down";
  import Plus from "@lucide/svelte/icons/plus";
  import Redo from "@lucide/svelte/icons/redo-2";
  import Tag from "@lucide/svelte/icons/tag";
  import Trash from "@lucide/svelte/icons/trash-2";
  import Undo from "@lucide/svelte/icons/undo-2";
  import ZoomIn from "@lucide/svelte/icons/zoom-in";
  import ZoomOut from "@lucide/svelte/icons/zoom-out";
  import { ZOOM_STEP, zoom } from "../../reviewKeys";
  import type { Editor } from "../../state/editor.svelte";
  import { review } from "../../state/review.svelte";
  import { sessions } from "../../state/sessions.svelte";
  import { className, CONTROL } from "../../words";
  import Tool from "../Tool.svelte";
  import Findings from "./Findings.svelte";

  const { editor }: { editor: Editor } = $props();
  const KEYS = [
    ["Tab, arrows", "Pick a box"],
    ["Enter, Delete", "Right, wrong"],
    ["D, S", "New box, snap it"],
    ["Shift arrows", "Move"],
    [`${CONTROL} arrows`, "Resize"],
    ["Alt arrows, F", "Pan, fit"],
  ];
</script>

<aside class="right" aria-label="The frame's boxes">
  <header>
    <Tool
      name="Previous frame"
      keys="P"
      Icon={Previous}
      disabled={review.index < 1}
      onclick={() => review.step(-1)}
    />
    <Tool
      name="Next frame"
      keys="N"
      Icon={Next}
      disabled={!review.frames?.[review.index + 1]}
      onclick={() => review.step(1)}
    />
    <Tool
      name="Undo"
      keys="{CONTROL} Z"
      Icon={Undo}
      disabled={!editor.canUndo}
      onclick={() => editor.undo()}
    />
    <Tool
      name="Redo"
      keys="{CONTROL} Y"
      Icon={Redo}
      disabled={!editor.canRedo}
      onclick={() => editor.redo()}
    />
    <Tool name="Zoom in" keys="+" Icon={ZoomIn} disabled={false} onclick={() => zoom(editor, ZOOM_STEP)} />
    <Tool
      name="Zoom out"
      keys="-"
      Icon={ZoomOut}
      disabled={editor.viewport.zoom === 1}
      onclick={() => zoom(editor, 1 / ZOOM_STEP)}
    />
    <Tool name="Discard the frame" keys="Q" Icon={Trash} disabled={false} onclick={review.discard} />
  </header>
  <div class="sections">
    <section class="classes" aria-label="Classes">
      {#each review.classes as { name, colour }, index (name)}
        {const on = $derived(name === editor.currentClass)}
        <button
          class={{ on }}
          aria-pressed={on}
          title={className(name)}
          onclick={() => editor.inTurn(() => editor.setClass(name))}
        >
          <i class="swatch" style:background={colour}></i><span>{className(name)}</span>
          {#if index < 10}<kbd>{(index + 1) % 10}</kbd>{/if}
        </button>
      {/each}
      <button onclick={() => (sessions.question = { kind: "class" })}>
        <Plus size={12} /><span>Own class</span><kbd>K</kbd>
      </button>
      <button disabled={!editor.icon} onclick={() => editor.inTurn(() => review.askIconName(editor))}>
        <Tag size={12} /><span>Name icon</span><kbd>I</kbd>
      </button>
    </section>
    <Findings {editor} />
    <section class="keys hint">
      <p>Drag around an element, and the box snaps to its edges. With Shift it stays as drawn.</p>
      <dl>
        {#each KEYS as [keys, action] (keys)}<dt>{action}</dt>
          <dd>{keys}</dd>{/each}
      </dl>
    </section>
  </div>
  <footer>
    <p class="hint">
      {editor.complete
        ? "Complete: it teaches that all without a box is background."
        : "Until it is complete, only the boxes that you drew, accepted or removed teach anything."}
    </p>
    <button class={editor.complete ? "outlined" : "main"} onclick={review.toggleComplete}>
      {#if editor.complete}Not complete after all{:else}<Check size={16} />Every box is right{/if} (C)
    </button>
  </footer>
</aside>

<style>
  header {
    display: flex;
    justify-content: space-between;
    padding: 8px;
    border-bottom: 1px solid var(--line);
  }

  .sections {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 12px;
    overflow-y: auto;
    padding: 8px;
  }

  .classes {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }

  .classes button {
    gap: 6px;
    padding: 4px 8px;
  }

  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .keys {
    margin-top: auto;
    padding: 0 8px;
  }

  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    margin-top: 6px;
  }

  dd {
    text-align: right;
  }

  footer {
    display: grid;
    gap: 8px;
    padding: 10px 16px 12px;
    border-top: 1px solid var(--line);
  }
</style>
