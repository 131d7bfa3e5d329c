// Which elements are shown, and which one is selected.

import { SvelteSet } from "svelte/reactivity";
import type { SceneElement, Settings } from "../bindings";
import { again, towards, type Point } from "../geometry";
import { mirror } from "./mirror.svelte";

class Elements {
  settings = $state.raw<Settings>({ classes: [], lowest_score: 0, default_score: 1 });
  minScore = $derived(this.settings.default_score);
  readonly hiddenClasses = new SvelteSet<string>();
  readonly visible = $derived(mirror.shown?.scene.elements.filter((element) => this.passes(element)) ?? []);

  /** As it was when it was picked. It counts only while it is still on the screen. */
  picked = $state.raw<SceneElement>();
  readonly selected = $derived(again(this.visible, this.picked));

  passes(element: SceneElement): boolean {
    return element.score >= this.minScore && !this.hiddenClasses.has(element.class);
  }

  colour = (name: string): string =>
    this.settings.classes.find((known) => known.name === name)?.colour ?? "#999999";

  toggleClass(name: string): void {
    if (!this.hiddenClasses.delete(name)) this.hiddenClasses.add(name);
  }

  /** Selects the next or the previous in reading order. False past either end. */
  step(by: 1 | -1): boolean {
    const from = this.selected ? this.visible.indexOf(this.selected) : -1;
    this.picked = this.visible[from + by];
    return this.picked !== undefined;
  }

  move(direction: Point): void {
    this.picked = this.selected
      ? (towards(this.visible, this.selected, direction) ?? this.selected)
      : this.visible[0];
  }
}

export const elements = new Elements();
