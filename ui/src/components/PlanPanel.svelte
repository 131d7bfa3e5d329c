<script lang="ts">
  import Back from "@lucide/svelte/icons/chevron-left";
  import type { Preview } from "../bindings";
  import { plan } from "../state/plan.svelte";
  import { rig } from "../state/rig.svelte";
  import { sentence } from "../words";
  import Tool from "./Tool.svelte";

  const { preview }: { preview: Preview } = $props();
  const ready = $derived(!!rig.arm?.calibration && !rig.busy);

  $effect(() => plan.close);
</script>

<header>
  <Tool name="Back to the steps" Icon={Back} disabled={rig.busy} onclick={plan.close} />
  <h2>The arm's path</h2>
</header>
<div class="lists">
  <p class="hint">
    These are the recorded points. A rig with a camera finds each target afresh; one without, and G-code,
    touch these points blind.
  </p>
  <ol aria-label="Touches">
    {#each preview.touches as { sentence: step }, index (index)}
      <li
        class={{ on: plan.pointed === index }}
        onpointerenter={() => (plan.pointed = index)}
        onpointerleave={() => (plan.pointed = undefined)}
      >
        {step}
      </li>
    {/each}
  </ol>
  {#if preview.losses.length > 0}<h2>Without a camera</h2>{/if}
  <ul aria-label="Losses">
    {#each preview.losses as [step, what], index (index)}
      <li>{step}<span class="hint">{sentence(what)}</span></li>
    {/each}
  </ul>
</div>
<footer>
  <button class="main" onclick={() => plan.save("save_plan")}>Save a plan</button>
  <button class="outlined" disabled={!ready} onclick={() => plan.save("save_gcode")}>G-code</button>
  <button class="outlined" disabled={!ready} title="At hover height" onclick={plan.dryRun}>Dry run</button>
  {#if !rig.arm?.calibration}<p class="hint">
      For G-code or a dry run, choose a rig with a calibrated arm.
    </p>{/if}
</footer>

<style>
  header {
    display: flex;
    align-items: center;
    padding: 6px;
  }

  header h2 {
    color: inherit;
    font-size: 14px;
  }

  .lists {
    display: grid;
    gap: 10px;
    overflow-y: auto;
    padding: 0 14px 10px;
  }

  ol {
    padding-left: 24px;
  }

  li {
    padding: 3px 4px;
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  .on {
    background: var(--accent-soft);
  }

  span {
    display: block;
    color: var(--warning);
  }

  footer {
    display: grid;
    grid-template-columns: repeat(3, auto);
    gap: 8px;
    margin-top: auto;
    padding: 10px 12px;
    border-top: 1px solid var(--line);
  }

  footer p {
    grid-column: 1 / -1;
  }
</style>
