<script lang="ts">
  import Robot from "@lucide/svelte/icons/bot";
  import Gamepad from "@lucide/svelte/icons/gamepad-2";
  import ImageIcon from "@lucide/svelte/icons/image";
  import Smartphone from "@lucide/svelte/icons/smartphone";
  import { mirror } from "../state/mirror.svelte";
  import { sessions } from "../state/sessions.svelte";
  import { idOf, RIG, sources } from "../state/sources.svelte";
  import { fileName, sentence } from "../words";

  const source = $derived(mirror.shown?.scene.source);
  const current = $derived(idOf(source));
  /** The game and the rigs wait for the phones above them, which would move them from under the pointer. */
  const entries = $derived.by(() => {
    const phones = sources.list?.devices.map((phone) => ({ ...phone, Icon: Smartphone })) ?? [];
    if (!sources.list || !sessions.ui) return phones;
    const game = { id: "game", name: "Demo game", Icon: Gamepad, state: "", remedy: null };
    const rig = (id: string, name = id): typeof game => ({ ...game, id: RIG + id, name, Icon: Robot });
    return [...phones, game, ...sessions.ui.rigs.map((name) => rig(name)), rig("demo", "Demo rig")];
  });
</script>

<ul aria-label="Phones">
  <!-- Cheap phones share one serial, so the id is no key. -->
  {#each entries as { id, name, Icon, state, remedy }, index (index)}
    <li>
      <button
        class={{ on: id === current }}
        aria-current={id === current}
        data-device={id}
        onclick={() => id !== current && sources.prefer(id)}
      >
        <Icon size={16} />
        <span>
          {name}
          {#if /^(adb|ios):/.test(id)}<small class="hint">{id.slice(id.indexOf(":") + 1)}</small>{/if}
        </span>
        {#if state}<i class={{ ready: !remedy }} title={state}></i>{/if}
      </button>
      {#if remedy}<p class="hint message remedy">{sentence(remedy)}</p>{/if}
    </li>
  {/each}
  {#if source?.kind === "image"}
    <li>
      <button class="on" aria-current="true">
        <ImageIcon size={16} /><span>{fileName(source.path)}</span>
      </button>
    </li>
  {/if}
</ul>
{#if !sources.list}
  <p class="hint">Looking for phones…</p>
{:else if source?.kind === "rig"}
  <!-- A rig may have no use for ADB. -->
{:else if sources.list.problem}
  <p class="hint message remedy">{sentence(sources.list.problem)}</p>
{:else if sources.list.devices.length === 1}
  <p class="hint">Plug in an Android phone with USB debugging on, or an iPhone, and it appears here.</p>
{/if}

<style>
  button {
    width: 100%;
  }

  span,
  small {
    display: block;
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  i {
    width: 8px;
    height: 8px;
    border: 2px solid var(--warning);
    border-radius: 50%;
  }

  .ready {
    border-color: var(--good);
    background: var(--good);
  }

  p {
    padding: 4px 8px 8px;
  }

  .remedy {
    color: var(--warning);
  }
</style>
