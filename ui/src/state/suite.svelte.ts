// The workspace's tests with their results, and the run of many.

import { SvelteSet } from "svelte/reactivity";
import * as api from "../api";
import type { ChangedTarget, SuiteView, TestRow } from "../bindings";
import { mirror } from "./mirror.svelte";
import { sessions } from "./sessions.svelte";
import { idOf, sources } from "./sources.svelte";
import { toast } from "./toast.svelte";

const POLL_MS = 500;

class Suite {
  tests = $state.raw<TestRow[]>([]);
  changes = $state.raw<ChangedTarget[]>([]);
  progress = $state.raw<SuiteView>();
  running = $state(false);
  tag = $state<string | null>(null);
  retries = $state(true);
  readonly tags = $derived([...new Set(this.tests.flatMap(({ tags }) => tags))].sort());
  readonly chosen = $derived(this.tests.filter(({ tags }) => this.tag === null || tags.includes(this.tag)));

  readonly #shown = $derived(
    mirror.shown?.scene.source?.kind === "image"
      ? undefined
      : idOf(mirror.shown?.scene.source)?.replace(/^game$/, "demo:game"),
  );
  /** Each an id and a name. A rig is among them only while it is shown. */
  readonly phones = $derived.by((): [string, string][] => {
    const ready = (sources.list?.devices ?? []).filter(({ state }) => state === "ready");
    const all = ready.map(({ id, name }): [string, string] => [id, name]);
    return this.#shown && all.every(([id]) => id !== this.#shown)
      ? [[this.#shown, this.#shown], ...all]
      : all;
  });
  /** At first, the one that is shown. */
  readonly ticked = $derived(new SvelteSet(this.#shown ? [this.#shown] : []));

  async refresh(): Promise<void> {
    [this.tests, this.changes] = await Promise.all([api.tests(), api.changedTargets()]);
    if (this.tag !== null && !this.tags.includes(this.tag)) this.tag = null;
  }

  async run(values: Record<string, string> = {}): Promise<void> {
    if (this.running) return;
    const devices = this.phones.map(([id]) => id).filter((id) => this.ticked.has(id));
    [this.running, this.progress] = [true, undefined];
    toast.dismiss();
    const timer = setInterval(() => void this.#poll().catch(toast.fail), POLL_MS);
    try {
      const variables = await api.runSuite({ devices, tag: this.tag, retries: Number(this.retries), values });
      if (Object.keys(variables).length === 0) await this.#poll();
      else
        sessions.question = {
          kind: "values",
          variables,
          kept: "for this run",
          run: (given) => this.run(given),
        };
    } catch (failure) {
      this.progress = undefined;
      toast.fail(failure);
    }
    clearInterval(timer);
    this.running = false;
  }

  /** Accepts the target `at` these shares of the new screen. With none, the old one stays. */
  async settle(id: number, at: [number, number] | null): Promise<void> {
    await api.settleChange(id, at).catch(toast.fail);
    this.changes = await api.changedTargets();
  }

  async #poll(): Promise<void> {
    const [before, now] = [this.progress, await api.suite()];
    this.progress = now;
    if (before?.waiting.length !== now.waiting.length) await this.refresh();
  }
}

export const suite = new Suite();
