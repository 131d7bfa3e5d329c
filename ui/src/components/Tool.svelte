<!-- A button that is only an icon. -->
<script lang="ts">
  import type { Component } from "svelte";
  import type { MouseEventHandler } from "svelte/elements";

  interface Props {
    name: string;
    keys?: string;
    Icon: Component<{ size: number }>;
    disabled: boolean;
    on?: boolean;
    onclick: MouseEventHandler<HTMLButtonElement>;
  }

  const { name, keys, Icon, disabled, on = false, onclick }: Props = $props();
</script>

<button class={{ on }} aria-label={name} title={keys ? `${name} (${keys})` : name} {disabled} {onclick}>
  <Icon size={16} />
</button>
