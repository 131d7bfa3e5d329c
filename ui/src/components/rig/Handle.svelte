<!-- A point that is dragged over its parent, or nudged by the arrows. It is in shares of that. -->
<script lang="ts">
  import { ARROWS, type Point } from "../../geometry";

  interface Props {
    at: Point;
    name: string;
    label?: string;
    onmove: (to: Point) => void;
    ondone?: () => void;
  }

  const { at, name, label, onmove, ondone }: Props = $props();
  let handle: HTMLElement;
  /** From the pointer to the point, so that taking hold does not move it. */
  let grip: Point | undefined;
  let moved = false;

  function shift([x, y]: Point, [across, down]: Point): Point {
    const { width, height } = (handle.offsetParent ?? handle).getBoundingClientRect();
    return [x + across / width, y + down / height];
  }

  function move([x, y]: Point): void {
    moved = true;
    onmove([Math.min(Math.max(x, 0), 1), Math.min(Math.max(y, 0), 1)]);
  }

  function onpointerdown(event: PointerEvent): void {
    handle.setPointerCapture(event.pointerId);
    grip = shift(at, [-event.clientX, -event.clientY]);
  }

  function onkeydown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation();
    move(shift(at, arrow));
  }

  function release(): void {
    if (moved) ondone?.();
    [grip, moved] = [undefined, false];
  }
</script>

<button
  bind:this={handle}
  aria-label={name}
  title={name}
  style:left="{100 * at[0]}%"
  style:top="{100 * at[1]}%"
  {onpointerdown}
  onpointermove={(event) => grip && move(shift(grip, [event.clientX, event.clientY]))}
  onpointerup={release}
  {onkeydown}
  onkeyup={release}
>
  {#if label}<span>{label}</span>{/if}
</button>

<style>
  button,
  button:hover:enabled {
    position: absolute;
    width: 22px;
    height: 22px;
    padding: 0;
    border: 2px solid #3b5bdb;
    border-radius: 50%;
    background: radial-gradient(#3b5bdb 1.5px, transparent 2px);
    box-shadow: 0 0 0 1px #fff;
    cursor: move;
    outline-offset: 2px;
    pointer-events: auto;
    touch-action: none;
    transform: translate(-50%, -50%);
  }

  span {
    position: absolute;
    bottom: 24px;
    left: 50%;
    padding: 1px 6px;
    border-radius: 5px;
    background: #22252c;
    color: #fff;
    font-size: var(--small);
    white-space: nowrap;
    transform: translateX(-50%);
  }
</style>
