<script lang="ts">
  import Down from "@lucide/svelte/icons/arrow-down";
  import Up from "@lucide/svelte/icons/arrow-up";
  import Pick from "@lucide/svelte/icons/crosshair";
  import Group from "@lucide/svelte/icons/group";
  import FromHere from "@lucide/svelte/icons/list-video";
  import Edit from "@lucide/svelte/icons/pencil";
  import Plus from "@lucide/svelte/icons/plus";
  import One from "@lucide/svelte/icons/step-forward";
  import Delete from "@lucide/svelte/icons/trash-2";
  import { menu } from "../state/menu.svelte";
  import { sessions } from "../state/sessions.svelte";
  import { BLOCKS } from "../templates";
  import Tool from "./Tool.svelte";

  const { running, selected, steps, picking } = $derived(sessions);
  const none = $derived(running || selected === undefined);

  function openMenu({ currentTarget }: MouseEvent & { currentTarget: HTMLElement }): void {
    const { left, top } = currentTarget.getBoundingClientRect();
    const blocks = Object.entries(BLOCKS).map(([label, block]) => ({
      label,
      act: () => sessions.wrapIn(block),
    }));
    const own = {
      label: "Make them a test of their own",
      act: () => (sessions.question = { kind: "extract" }),
    };
    menu.current = {
      at: [left, top],
      groups: [{ title: "The selected steps", items: blocks }, { items: [own] }],
    };
  }
</script>

<div role="group" aria-label="The selected step">
  <Tool name="Add a step" keys="N" Icon={Plus} disabled={running} onclick={sessions.add} />
  <Tool name="Edit" keys="Enter" Icon={Edit} disabled={none} onclick={sessions.edit} />
  <Tool
    name="Pick its target again"
    keys="P"
    Icon={Pick}
    disabled={none || !steps[selected ?? 0]?.has_target}
    on={picking !== undefined}
    onclick={sessions.pickAgain}
  />
  <Tool name="Move up" keys="Alt ↑" Icon={Up} disabled={none || selected === 0} onclick={sessions.moveUp} />
  <Tool
    name="Move down"
    keys="Alt ↓"
    Icon={Down}
    disabled={none || selected === steps.length - 1}
    onclick={sessions.moveDown}
  />
  <Tool name="Group" keys="Shift selects several" Icon={Group} disabled={none} onclick={openMenu} />
  <Tool name="Delete" keys="Delete" Icon={Delete} disabled={none} onclick={sessions.remove} />
  <span></span>
  <Tool name="Run from here" keys="F6" Icon={FromHere} disabled={none} onclick={sessions.runFromHere} />
  <Tool
    name="Run one step"
    keys="F7"
    Icon={One}
    disabled={running || steps.length === 0}
    onclick={sessions.runOne}
  />
</div>

<style>
  div {
    display: flex;
    padding: 6px 8px;
    border-top: 1px solid var(--line);
  }

  span {
    flex: 1;
  }
</style>
