<script lang="ts">
  import { untrack } from "svelte";
  import * as api from "../api";
  import type { Request } from "../bindings";
  import { sessions } from "../state/sessions.svelte";
  import { fileName } from "../words";
  import Dialog from "./Dialog.svelte";

  const { kind }: { kind: "create" | "rename" | "extract" } = $props();
  const WORDS = {
    create: ["New test", "Create"],
    rename: ["Rename the test", "Rename"],
    extract: ["Move the steps to a test of their own", "Move"],
  } as const;
  let name = $state(untrack(() => (kind === "rename" ? fileName(sessions.open?.name ?? "") : "")));
  let app = $state<string | null>(null);

  function request(): Request {
    if (kind === "create") return { kind, name, app };
    const [from, to] = sessions.range ?? [0, 0];
    return kind === "rename" ? { kind, to: name } : { kind, from, to, name };
  }
</script>

<Dialog title={WORDS[kind][0]} action={WORDS[kind][1]} work={() => sessions.request(request())}>
  <label>
    Name
    <input required placeholder="Buy a plant" bind:value={name} />
  </label>
  {#if kind === "create"}
    <label>
      App
      <select bind:value={app}>
        <option value={null}>The one that is in front when I record</option>
        {#await api.apps() then apps}
          {#each apps as own (own)}<option value={own}>{own}</option>{/each}
        {:catch}
          <option disabled>This phone does not list its apps</option>
        {/await}
      </select>
    </label>
  {/if}
</Dialog>
