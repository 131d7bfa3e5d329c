// The one piece of long work: retraining, or an import.

import * as api from "../api";
import type { JobProgress } from "../bindings";
import { toast } from "./toast.svelte";

const POLL_MS = 500;

class Job {
  kind = $state<"retrain" | "import">();
  progress = $state.raw<JobProgress>();

  async run<T>(kind: "retrain" | "import", work: () => Promise<T>): Promise<T> {
    if (this.kind) return work();
    this.kind = kind;
    const poll = async (): Promise<void> => {
      this.progress = (await api.progress()) ?? undefined;
    };
    const timer = setInterval(() => void poll(), POLL_MS);
    try {
      return await work();
    } finally {
      clearInterval(timer);
      [this.kind, this.progress] = [undefined, undefined];
    }
  }

  cancel = (): void => void api.cancel().catch(toast.fail);
}

export const job = new Job();
