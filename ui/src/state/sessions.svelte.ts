// The workspace's tests, and all that is done with the open one.

import { open, save } from "@tauri-apps/plugin-dialog";
import * as api from "../api";
import type { UiState, ExploreTask, Format, Request } from "../bindings";
import { fileName } from "../words";
import { input } from "./input.svelte";
import { toast } from "./toast.svelte";

const REMEMBERED_WORKSPACE = "workspace";

/** A question that is put in a dialog. */
export type ExploreQuestion = "setup" | "rules" | "way" | "part";

export interface ValuesQuestion {
  /** The flag marks a secret. */
  variables: Record<string, boolean | undefined>;
  /** For how long, as in "for this run". */
  kept: string;
  run: (values: Record<string, string>) => unknown;
}

export type Question =
  | { kind: "create" | "rename" | "extract" | "rig" | "class" | "discard" }
  | { kind: "delete" | "keys" | "checkup" }
  | { kind: "icon"; name: string }
  | { kind: "problems"; title: string; problems: string[]; noun?: string }
  /** The steps from `from` up to `to`. Where those are the same, it is a new step. */
  | { kind: "edit"; from: number; to: number; block?: string }
  | { kind: "file"; was: string }
  | ({ kind: "values" } & ValuesQuestion)
  | { kind: "failure" }
  | { kind: "explore"; about: ExploreQuestion }
  | { kind: "unread"; task: ExploreTask };

const stepsIn = (source: string): number => source.match(/^- /gm)?.length ?? 1;

class Sessions {
  ui = $state.raw<UiState>();
  readonly open = $derived(this.ui?.open ?? undefined);
  readonly steps = $derived(this.open?.steps ?? []);
  readonly recording = $derived(this.open?.mode === "recording");
  readonly running = $derived(this.open?.mode === "running");

  tab = $state<"steps" | "elements">("steps");
  question = $state.raw<Question>();
  #selected = $state<number>();
  readonly selected = $derived(
    this.#selected !== undefined && this.#selected < this.steps.length ? this.#selected : undefined,
  );
  /** The other end of the selection, where that is several steps. */
  #anchor = $state<number>();
  /** The selected steps: the first, and the one after the last. */
  readonly range = $derived.by((): [number, number] | undefined => {
    if (this.selected === undefined) return undefined;
    const other = Math.min(this.#anchor ?? this.selected, this.steps.length - 1);
    return [Math.min(this.selected, other), Math.max(this.selected, other) + 1];
  });
  /** The step that a recording would go on after, unless that is the end. */
  readonly recordsAfter = $derived(
    this.range && this.range[1] < this.steps.length ? this.range[1] - 1 : undefined,
  );
  /** The step whose target the next click on the phone gives. */
  picking = $state<number>();

  /** Opens the workspace that was chosen last, unless the command line has named one. */
  async start(hasWorkspace: boolean): Promise<UiState> {
    const folder = localStorage.getItem(REMEMBERED_WORKSPACE);
    if (folder && !hasWorkspace) await this.do({ kind: "workspace", folder });
    return (this.ui = await api.nextUiState(0));
  }

  async watch(): Promise<never> {
    for (;;) {
      const ui = await api.nextUiState(this.ui?.version ?? 0);
      if (ui.open?.name !== this.open?.name) this.select(undefined);
      this.ui = ui;
    }
  }

  /** After the input that came before it. Rejects with a `Failure`. */
  request(request: Request): Promise<unknown> {
    return input.inTurn(() => api.request(request));
  }

  /** Like `request`, but shows a failure. Returns whether it worked. */
  async do(request: Request): Promise<boolean> {
    try {
      await this.request(request);
      return true;
    } catch (failure) {
      toast.fail(failure);
      return false;
    }
  }

  select(step: number | undefined, extend = false): void {
    this.#anchor = extend ? (this.#anchor ?? this.selected) : undefined;
    [this.#selected, this.picking] = [step, undefined];
  }

  chooseWorkspace = async (): Promise<void> => {
    const folder = await open({ directory: true, title: "Choose the folder that holds sessions/" });
    if (folder && (await this.do({ kind: "workspace", folder })))
      localStorage.setItem(REMEMBERED_WORKSPACE, folder);
  };

  create = (): void => {
    this.question = { kind: "create" };
  };

  toggleRecording = async (): Promise<void> => {
    const step = this.recording ? undefined : this.recordsAfter;
    this.tab = "steps";
    this.select(undefined);
    if (!input.possible && !this.recording) return toast.fail("choose a phone that takes input first");
    if (this.open || (await this.do({ kind: "create", name: null, app: null })))
      await this.do(
        step === undefined ? { kind: "record", on: !this.recording } : { kind: "record_after", step },
      );
  };

  toggleSecret = (): void => {
    if (this.recording) void this.do({ kind: "secret", on: !this.open?.secret });
  };

  undo = (): void => void (this.open?.can_undo && this.do({ kind: "undo" }));
  redo = (): void => void (this.open?.can_redo && this.do({ kind: "redo" }));

  runAll = (): Promise<void> => this.run(0, Infinity);
  runFromHere = (): Promise<void> => this.run(this.selected ?? 0, Infinity);
  runOne = (): Promise<void> => this.run(this.selected ?? 0, (this.selected ?? 0) + 1);
  stop = (): void => void api.stop();

  async run(from: number, to: number): Promise<void> {
    if (this.running || this.steps.length === 0) return;
    [this.tab, this.picking] = ["steps", undefined];
    toast.dismiss();
    input.stopTyping();
    try {
      await this.request({ kind: "record", on: false });
      const end = await api.run(from, Number.isFinite(to) ? to : null);
      if (end.kind === "lacks") this.#askValues(end.variables, from, to);
      else if (end.kind === "failed") this.question = { kind: "failure" };
      else if (end.kind === "stopped") return;
      else if (end.unverified.length > 0)
        this.question = {
          kind: "problems",
          title: "Passed, in part unverified",
          noun: "step",
          problems: end.unverified,
        };
      else if (to === from + 1) this.select(Math.min(to, this.steps.length - 1));
    } catch (failure) {
      toast.fail(failure);
    }
  }

  #askValues(variables: ValuesQuestion["variables"], from: number, to: number): void {
    const run = async (values: Record<string, string>): Promise<unknown> =>
      (await this.do({ kind: "set_values", values })) && this.run(from, to);
    this.question = { kind: "values", variables, kept: "until the test is closed", run };
  }

  /** Where a new step goes: after the selected ones or the last recorded one, or else at the end. */
  get #place(): number {
    return this.range?.[1] ?? this.open?.cursor ?? 0;
  }

  /** Selects the last of the new steps, so that what is added or recorded next follows them. */
  async splice(from: number, to: number, source: string): Promise<void> {
    await this.request({ kind: "splice", from, to, source });
    this.select(from + stepsIn(source) - 1);
  }

  async insert(source: string): Promise<void> {
    if (!this.open && !(await this.do({ kind: "create", name: null, app: null }))) return;
    const at = this.#place;
    if (!(await this.do({ kind: "splice", from: at, to: at, source }))) return;
    if (this.selected !== undefined) this.select(at + stepsIn(source) - 1);
    toast.say(`Added as step ${at + 1}.`);
  }

  add = (): void => {
    const at = this.#place;
    this.question = { kind: "edit", from: at, to: at };
  };

  edit = (): void => {
    if (this.range) this.question = { kind: "edit", from: this.range[0], to: this.range[1] };
  };

  wrapIn(block: string): void {
    if (this.range) this.question = { kind: "edit", from: this.range[0], to: this.range[1], block };
  }

  editFile = (): void => void api.source().then((was) => (this.question = { kind: "file", was }), toast.fail);

  remove = (): void => {
    if (!this.range) return;
    const [from, to] = this.range;
    this.select(from);
    void this.do({ kind: "splice", from, to, source: "" });
  };

  pickAgain = (): void => {
    const can = this.selected !== undefined && this.steps[this.selected]?.has_target;
    this.picking = can && this.picking === undefined ? this.selected : undefined;
  };

  async move(from: number | undefined, to: (from: number) => number): Promise<void> {
    if (from === undefined || !this.steps[to(from)] || to(from) === from) return;
    this.select(to(from));
    if (!(await this.do({ kind: "reorder", from, to: to(from) }))) this.select(from);
  }

  moveUp = (): Promise<void> => this.move(this.selected, (step) => step - 1);
  moveDown = (): Promise<void> => this.move(this.selected, (step) => step + 1);

  saveBugReport = async (): Promise<void> => {
    if (!this.open) return;
    const path = await save({
      defaultPath: `${fileName(this.open.name)} bug report.html`,
      filters: [{ name: "HTML", extensions: ["html"] }],
    });
    if (path && (await this.do({ kind: "bug_report", path }))) toast.say(`Saved ${fileName(path)}`);
  };

  async export(format: Format): Promise<void> {
    const name = fileName(this.open?.name ?? "");
    // pytest only finds files named `test_*.py`.
    const defaultPath = format.startsWith("maestro")
      ? `${name}.maestro.yaml`
      : `test_${name.replace(/\W+/g, "_")}.py`;
    const path = await save({ defaultPath });
    if (!path) return;
    const [losses, isComplete] = await api.exportSession(format, path);
    const title = `Saved ${fileName(path)}${isComplete ? "" : ", but it will not run to its end as it is"}`;
    if (losses.length === 0) return toast.say(title);
    this.question = {
      kind: "problems",
      title,
      noun: "difference",
      problems: losses.map(([step, what]) => `${step}: ${what}`),
    };
  }

  getTextModel = (): void => void api.getTextModel().catch(toast.fail);
}

export const sessions = new Sessions();
