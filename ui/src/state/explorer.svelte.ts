// The workspace's explorations, the map that is shown, and what the explorer is sent to do.

import * as api from "../api";
import type { Chart, Ending, ExploreTask, ExploreProgress, Region, Rules } from "../bindings";
import { codeOf } from "../words";
import { sessions, type ExploreQuestion } from "./sessions.svelte";
import { toast } from "./toast.svelte";
import { view } from "./view.svelte";

const POLL_MS = 500;
const ENDINGS: Record<Ending, string> = {
  done: "Done: there is nothing left to try.",
  out_of_time: "The time ran out. Resume goes on from here.",
  out_of_actions: "The actions ran out. Resume goes on from here.",
  stopped: "Stopped. Resume goes on from here.",
};

export interface Setup {
  app: string;
  first: string | null;
  clearsData: boolean;
  values: { label: string; value: string; plain: boolean }[];
}

class Explorer {
  names = $state.raw<string[]>([]);
  rules = $state.raw<Rules>();
  name = $state<string>();
  /** The exploration that the shown one is compared with. */
  earlier = $state<string | null>(null);
  chart = $state.raw<Chart>();
  selected = $state<number>();
  readonly screen = $derived(this.selected === undefined ? undefined : this.chart?.screens[this.selected]);
  readonly isFenced = $derived(this.rules?.fenced_screens.includes(this.screen?.name ?? "") ?? false);

  minutes = $state<number | null>(10);
  setup = $state.raw<Setup>({ app: "", first: null, clearsData: false, values: [] });
  busy = $state(false);
  progress = $state.raw<ExploreProgress>();
  /** Whether the explorer can be sent to the selected screen. */
  readonly canGo = $derived(!this.busy && !!this.screen && this.screen.difference !== "gone");
  /** The user has agreed to go on without the text model. */
  withoutText = false;

  async enter(): Promise<void> {
    ({ names: this.names, rules: this.rules } = await api.explorations());
    if (!this.busy) await this.show(this.names.find((name) => name === this.name) ?? this.names[0]);
  }

  async show(name: string | undefined, earlier = this.earlier): Promise<void> {
    if (name !== this.name) this.selected = undefined;
    this.name = name;
    this.earlier = this.names.find((other) => other === earlier && other !== name) ?? null;
    this.chart = name === undefined ? undefined : await api.chart(name, this.earlier);
  }

  ask(about: ExploreQuestion): void {
    if (about === "way" || about === "part" ? this.canGo : !this.busy)
      sessions.question = { kind: "explore", about };
  }

  step(by: number): void {
    const count = this.chart?.screens.length;
    if (count) this.selected = this.selected === undefined ? 0 : (this.selected + by + count) % count;
  }

  start = (): void => void this.send({ kind: "start" });
  resume = (): void => void (this.name && this.send({ kind: "resume", name: this.name }));

  goThere = (): void => {
    if (this.canGo && this.name && this.selected !== undefined)
      void this.send({ kind: "go_to", name: this.name, screen: this.selected });
  };

  saveWay(session: string): void {
    if (this.name && this.selected !== undefined)
      void this.send({ kind: "save_route", name: this.name, screen: this.selected, session });
  }

  async send(task: ExploreTask): Promise<void> {
    if (this.busy) return;
    toast.dismiss();
    this.busy = true;
    const timer = setInterval(() => void this.#poll(), POLL_MS);
    const { app, first, clearsData, values } = this.setup;
    try {
      const [name, ending] = await api.explore(task, {
        minutes: this.minutes ?? 0,
        app: app.trim() || null,
        first,
        clears_data: clearsData,
        values: Object.fromEntries(values.map(({ label, value }) => [label, value])),
        plain: values.filter(({ plain }) => plain).map(({ label }) => label),
        without_text: this.withoutText,
      });
      this.name = name;
      if (task.kind === "start" || task.kind === "resume") toast.say(ENDINGS[ending]);
      else if (ending !== "done") toast.say("Stopped.");
      else if (task.kind === "go_to") view.current = "Mirror";
      else toast.say(`Replayed, and saved as the test “${task.session}”.`);
    } catch (failure) {
      if (codeOf(failure) === "cannot-read") sessions.question = { kind: "unread", task };
      else toast.fail(failure);
    } finally {
      clearInterval(timer);
      [this.busy, this.progress] = [false, undefined];
      await this.enter().catch(toast.fail);
    }
  }

  async #poll(): Promise<void> {
    const progress = await api.exploreProgress();
    if (!this.busy || !progress) return;
    if (progress.name !== this.name)
      [this.name, this.chart, this.selected] = [progress.name, undefined, undefined];
    [this.progress, this.chart] = [progress, progress.chart ?? this.chart];
  }

  /** Rejects with a `Failure`. */
  async changeRules(change: Partial<Rules>): Promise<void> {
    const [shown, saved] = [this.rules, (await api.explorations()).rules];
    this.rules = saved;
    if (JSON.stringify(saved) !== JSON.stringify(shown))
      throw new Error(
        "another program has changed the rules, so they were read again. Make your change anew",
      );
    await api.saveRules({ ...saved, ...change });
    // The file rounds a region's corners.
    this.rules = (await api.explorations()).rules;
  }

  toggleFence = (): void => {
    const [name, fenced] = [this.screen?.name, this.rules?.fenced_screens ?? []];
    if (name === undefined) return;
    const fenced_screens = this.isFenced ? fenced.filter((other) => other !== name) : [...fenced, name];
    this.changeRules({ fenced_screens }).catch(toast.fail);
  };

  /** Rejects with a `Failure`. */
  toggleRegion(region: Region): Promise<void> {
    const all = this.rules?.fenced_regions ?? [];
    const fenced_regions = all.includes(region) ? all.filter((other) => other !== region) : [...all, region];
    return this.changeRules({ fenced_regions });
  }

  async openTest(folder: string): Promise<void> {
    if (await sessions.do({ kind: "open", name: `${this.name}/${folder}` })) view.current = "Mirror";
  }
}

export const explorer = new Explorer();
