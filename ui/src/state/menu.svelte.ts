// The one pop-up menu, and what it offers for a spot on the phone's screen.

import type { Check, Press, Scene, SceneElement, Touch } from "../bindings";
import { again, type Point } from "../geometry";
import { stateOf } from "../words";
import { elements } from "./elements.svelte";
import { input, touchOn } from "./input.svelte";
import { mirror } from "./mirror.svelte";
import { sessions } from "./sessions.svelte";

export interface Item {
  label: string;
  keys?: string;
  disabled?: boolean;
  act: () => unknown;
}

export interface Group {
  title?: string;
  items: Item[];
}

const CHECKS: [Check, string][] = [
  ["visible", "Check that it is visible"],
  ["text", "Check its text"],
  ["absent", "Check that it is absent"],
  ["wait_for", "Wait for it"],
  ["scroll_to", "Scroll until it is visible"],
  ["read", "Read it into a variable"],
  ["clear", "Clear this field"],
];
const PRESSES: [Press, string][] = [
  ["double", "Double-tap"],
  ["long", "Long-press"],
];

class Menu {
  /** `at` is in pixels of the window. */
  current = $state.raw<{ at: Point; groups: Group[] }>();

  openOnScreen(at: Point, scene: Scene, element: SceneElement | undefined, point: Point): void {
    elements.picked = element;
    /** On the newest scene that still has the element, since a menu may stay open for long. */
    const aim = (press: Press): [Scene, Touch] => {
      const [newest, same] = [mirror.shown?.scene ?? scene, again(elements.visible, element)];
      const on = element && !same ? scene : newest;
      return [on, touchOn(on, same ?? element, point, press)];
    };
    const check = ([check, label]: [Check, string]): Item => ({
      label,
      disabled: !sessions.open || sessions.running,
      act() {
        const [{ version }, touch] = aim("tap");
        sessions.tab = "steps";
        return sessions.do({ kind: "check", version, touch, check });
      },
    });
    const press = ([press, label]: [Press, string]): Item => ({
      label,
      disabled: !input.possible,
      act: () => input.touch(...aim(press)),
    });
    const state = element && stateOf(element);
    const checks: [Check, string][] = state ? [[state, `Check that it is ${state}`], ...CHECKS] : CHECKS;
    const title = sessions.open ? "Add a step" : "Press Record to add steps";
    this.current = { at, groups: [{ title, items: checks.map(check) }, { items: PRESSES.map(press) }] };
  }
}

export const menu = new Menu();
