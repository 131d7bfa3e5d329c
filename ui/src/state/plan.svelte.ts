// The open test as a plan for an arm.

import { save } from "@tauri-apps/plugin-dialog";
import * as api from "../api";
import type { PlanRequest, Preview } from "../bindings";
import { fileName } from "../words";
import { rig } from "./rig.svelte";
import { sessions } from "./sessions.svelte";
import { toast } from "./toast.svelte";

const FILES = {
  save_plan: { name: "Plan", extensions: ["plan.json"] },
  save_gcode: { name: "G-code", extensions: ["gcode"] },
};

class Plan {
  preview = $state.raw<Preview>();
  /** The touch that is pointed at in the list. */
  pointed = $state<number>();

  show = (): Promise<boolean> => this.#ask({ kind: "preview" });
  dryRun = (): Promise<boolean> => this.#ask({ kind: "dry_run" });

  close = (): void => {
    this.preview = undefined;
  };

  async save(kind: keyof typeof FILES): Promise<void> {
    const defaultPath = `${fileName(sessions.open?.name ?? "")}.${FILES[kind].extensions[0]}`;
    const path = await save({ defaultPath, filters: [FILES[kind]] });
    if (path && (await this.#ask({ kind, path }))) toast.say(`Saved ${fileName(path)}`);
  }

  async #ask(request: PlanRequest): Promise<boolean> {
    const preview = await rig.during(api.plan(request));
    this.preview = preview ?? this.preview;
    return preview !== undefined;
  }
}

export const plan = new Plan();
