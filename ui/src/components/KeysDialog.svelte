<script lang="ts">
  import { SHORTCUTS } from "../shortcuts";
  import { view } from "../state/view.svelte";
  import Dialog from "./Dialog.svelte";
</script>

<Dialog title="Keys in {view.current}" wide>
  <div class="groups">
    {#each SHORTCUTS[view.current] as { title, rows } (title)}
      <section>
        <h2>{title}</h2>
        <ul>
          {#each rows as [what, keys] (what)}<li>{what}<kbd>{keys}</kbd></li>{/each}
        </ul>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .groups {
    display: grid;
    grid-template-columns: 320px 320px;
    gap: 14px 40px;
  }

  li {
    display: flex;
    align-items: baseline;
    padding: 3px 0;
    border-bottom: 1px solid var(--hover);
  }
</style>
