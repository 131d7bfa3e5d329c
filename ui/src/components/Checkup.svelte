<!-- What `tapsight doctor` says. -->
<script lang="ts">
  import Ok from "@lucide/svelte/icons/check";
  import Absent from "@lucide/svelte/icons/minus";
  import Problem from "@lucide/svelte/icons/triangle-alert";
  import * as api from "../api";
  import type { Diagnosis } from "../bindings";
  import { sessions } from "../state/sessions.svelte";
  import { sources } from "../state/sources.svelte";
  import { toast } from "../state/toast.svelte";
  import { sentence } from "../words";
  import TextModel from "./TextModel.svelte";

  const MARKS = { ok: Ok, absent: Absent, problem: Problem };
  let all = $state.raw<Diagnosis[]>();
  const circumstances = $derived(
    JSON.stringify([sources.list, sessions.ui?.workspace, sessions.ui?.text_download === null]),
  );

  $effect(() => {
    if (circumstances && sources.list) api.diagnose().then((found) => (all = found), toast.fail);
  });
</script>

<ul aria-label="This computer">
  {#each all ?? [] as { subject, health, message }, index (index)}
    {const Mark = $derived(MARKS[health])}
    <li class={health}>
      <Mark size={15} role="img" aria-label={health} />
      <b class={{ name: subject === "iphone" }}>{{ adb: "ADB", iphone: "iPhone" }[subject] ?? subject}</b>
      {#if subject === "text model" && health === "problem"}
        <div><TextModel problem={message} /></div>
      {:else}
        <p class="hint message">{health === "ok" ? message : sentence(message)}</p>
      {/if}
    </li>
  {:else}
    <li class="hint">Checking…</li>
  {/each}
</ul>

<style>
  li {
    display: grid;
    grid-template-columns: 15px 82px minmax(0, 1fr);
    gap: 6px;
    padding: 5px 0;
    font-size: var(--small);
  }

  b {
    color: var(--ink);
    font-weight: 600;
  }

  p {
    white-space: pre-line;
  }

  b:not(.name)::first-letter {
    text-transform: uppercase;
  }

  div {
    display: grid;
    justify-items: start;
    gap: 6px;
  }

  .ok {
    color: var(--good);
  }

  .absent {
    color: var(--muted);
  }

  .problem {
    color: var(--warning);
  }
</style>
