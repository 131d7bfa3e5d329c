// The workspace's models, and retraining.

import * as api from "../api";
import type { ModelEntry, Report } from "../bindings";
import { explain } from "../words";
import { job } from "./job.svelte";
import { sessions } from "./sessions.svelte";
import { toast } from "./toast.svelte";
import { view } from "./view.svelte";

class Train {
  models = $state.raw<ModelEntry[]>([]);
  /** The model that is looked at, with its report. No name is the built-in one. */
  shown = $state.raw<{ name: string | null; report: Report | null }>({ name: null, report: null });
  readonly inUse = $derived(sessions.ui?.model ?? null);
  minutes = $state<number | null>(3);
  problem = $state("");

  /** Shows the newest model. */
  async enter(): Promise<void> {
    this.models = await api.models();
    await this.show(this.models[0]?.name ?? null);
  }

  async show(name: string | null): Promise<void> {
    const report =
      name === null ? null : await api.report(name).catch((failure) => (toast.fail(failure), null));
    this.shown = { name, report };
  }

  step(by: 1 | -1): void {
    const names = [...this.models.map(({ name }) => name), null];
    const next = names[names.indexOf(this.shown.name) + by];
    if (next !== undefined) void this.show(next);
  }

  retrain = async (): Promise<void> => {
    if (job.kind) return;
    this.problem = "";
    try {
      const name = await job.run("retrain", () => api.retrain(this.minutes ?? 0));
      if (name === null) return;
      await this.enter();
      if (view.current !== "Train") toast.say(`${name} is ready. See how it does under Train`);
    } catch (failure) {
      this.problem = explain(failure);
      if (view.current !== "Train") toast.fail(failure);
    }
  };

  adopt = (): void => {
    const name = this.shown.name;
    void api.adopt(name).then(() => toast.say(`${name ?? "The built-in model"} is in use`), toast.fail);
  };
}

export const train = new Train();
