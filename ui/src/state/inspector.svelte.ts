// What is read on the mirror, and what the typed selector or step finds there.

import * as api from "../api";
import type { Probe, ReadElement, Reading, Scene, SceneElement, Tried } from "../bindings";
import { iou } from "../geometry";
import { className, explain, stateOf } from "../words";
import { elements } from "./elements.svelte";
import { input } from "./input.svelte";
import { mirror } from "./mirror.svelte";

/** One of the list's rows. Without an `element`, the detector did not box it. */
export type Row = ReadElement & { element?: SceneElement };

const POLL_MS = 150;
const SAME_IOU = 0.8;

class Inspector {
  search = $state("");
  source = $state("");
  running = $state(false);
  #reading = $state.raw<Reading>();
  #picked = $state.raw<Row>();
  /** Each counts only while the box still says its `source`. */
  #probed = $state.raw<{ source: string; probe?: Probe; problem?: string }>();
  #tried = $state.raw<Tried & { source: string }>();
  pointed = $state.raw<Row>();

  readonly all = $derived(mirror.listed ? this.#rowsOf(mirror.listed.scene) : []);
  readonly rows = $derived(this.all.filter((row) => this.#isShown(row)));
  readonly selected = $derived.by(() => {
    const wanted = elements.selected ?? this.#picked;
    return (
      wanted && this.all.find(({ box, class: name }) => name === wanted.class && iou(box, wanted.box) > 0.6)
    );
  });
  readonly probed = $derived(this.#probed?.source === this.source ? this.#probed : undefined);
  readonly tried = $derived(this.#tried?.source === this.source ? this.#tried : undefined);

  pick(row: Row | undefined): void {
    [elements.picked, this.#picked] = [row?.element, row?.element ? undefined : row];
  }

  /** Keeps up with the mirror and the box, one call at a time, until `ended`. */
  async follow(ended: AbortSignal): Promise<void> {
    let [read, probed] = ["", ""];
    let lastPolled: number | undefined;
    while (!ended.aborted) {
      const [scene, source] = [mirror.listed?.scene, this.source];
      // A screen in motion is settled now and then too, and reading it would only slow the mirror down.
      const shown = mirror.shown?.scene.picture;
      const rests = scene?.settled && scene.picture === shown && shown === lastPolled;
      lastPolled = shown;
      const picture = rests && !this.running ? String(scene.detection) : undefined;
      if (picture && source.trim() && probed !== picture + source) {
        probed = picture + source;
        this.#probed = await api.probe(source).then(
          (probe) => ({ source, probe }),
          (failure) => ({ source, problem: explain(failure) }),
        );
      }
      if (picture && read !== picture && source === this.source) {
        read = picture;
        this.#reading = await api.readScreen().catch(() => undefined);
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  run = async (): Promise<void> => {
    const source = this.source;
    if (this.running || !source.trim()) return;
    [this.running, this.#tried] = [true, undefined];
    try {
      const { step } = await api.probe(source);
      this.#tried = { source, ...(await input.inTurn(() => api.trySteps(step))) };
    } catch (failure) {
      this.#tried = { source, has_passed: false, message: explain(failure) };
    }
    this.running = false;
  };

  #rowsOf(scene: Scene): Row[] {
    const read = this.#reading?.elements ?? [];
    const boxed = scene.elements.map((element): Row => {
      const same = read.find((own) => own.class === element.class && iou(own.box, element.box) > SAME_IOU);
      const state = stateOf(element);
      const unread = { text: null, states: state ? [state] : [], group: null };
      return { ...element, ...(same ?? unread), box: element.box, score: element.score, element };
    });
    const rows = boxed.filter(({ score }) => (score ?? 0) >= elements.minScore);
    for (const row of read.filter(({ score }) => score === null)) {
      if (rows.some(({ box }) => iou(box, row.box) > 0.5)) continue;
      rows.splice(rows.findLastIndex(({ box }) => box[1] <= row.box[1]) + 1, 0, row);
    }
    return rows;
  }

  #isShown(row: Row): boolean {
    const words = [
      className(row.class),
      row.text,
      row.icon,
      ...row.states,
      row.group && `group ${row.group}`,
    ];
    const sought = this.search.trim().toLowerCase();
    return !elements.hiddenClasses.has(row.class) && words.join(" ").toLowerCase().includes(sought);
  }
}

export const inspector = new Inspector();
