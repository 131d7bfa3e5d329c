<script lang="ts">
  import { onMount, untrack } from "svelte";
  import * as api from "../api";
  import type { Request } from "../bindings";
  import { sessions } from "../state/sessions.svelte";
  import { fileName } from "../words";
  import Dialog from "./Dialog.svelte";

  const { kind }: { kind: "create" | "rename" | "extract" } = $props();
  const IN_FRONT = "The one that is in front when I record";
  const WORDS = {
    create: ["New test", "Create"],
    rename: ["Rename the test", "Rename"],
    extract: ["Move the steps to a test of their own", "Move"],
  } as const;
  let name = $state(untrack(() => (kind === "rename" ? fileName(sessions.open?.name ?? "") : "")));
  let app = $state("");
  let apps = $state<string[]>([]);

  // If the phone lists none, the app's name can be typed.
  onMount(async () => (apps = kind === "create" ? await api.apps().catch(() => []) : []));

  function request(): Request {
    if (kind === "create") return { kind, name, app: app.trim() || null };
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
      {#if apps.length > 0}
        <select bind:value={app}>
          <option value="">{IN_FRONT}</option>
          {#each apps as own (own)}<option value={own}>{own}</option>{/each}
        </select>
      {:else}
        <input placeholder={IN_FRONT} bind:value={app} />
      {/if}
    </label>
  {/if}
</Dialog>
