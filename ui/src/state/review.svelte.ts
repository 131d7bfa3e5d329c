// The queue of frames, and the one that is being corrected.

import { open, save } from "@tauri-apps/plugin-dialog";
import * as api from "../api";
import type { LabelFormat, ClassColour, TransferSummary, QueueEntry, Stage } from "../bindings";
import { count } from "../words";
import { Editor } from "./editor.svelte";
import { job } from "./job.svelte";
import { sessions } from "./sessions.svelte";
import { toast } from "./toast.svelte";

class Review {
  /** Their order stays while the user works through them. */
  frames = $state.raw<QueueEntry[]>();
  classes = $state.raw<ClassColour[]>([]);
  problems = $state.raw<string[]>([]);
  /** The frame that was asked for, which `editor` follows once it has opened. */
  id = $state<string>();
  editor = $state.raw<Editor>();
  readonly index = $derived(this.frames?.findIndex(({ id }) => id === this.id) ?? -1);
  /** Those that the user has named and no box has yet. */
  #added: ClassColour[] = [];

  colour = (name: string): string => this.classes.find((known) => known.name === name)?.colour ?? "#999999";

  at(stage: Stage): number {
    return this.frames?.filter((frame) => frame.stage === stage).length ?? 0;
  }

  async list(): Promise<void> {
    await this.editor?.saved();
    const { frames, classes, problems } = await api.queue();
    const added = this.#added.filter((own) => classes.every(({ name }) => name !== own.name));
    [this.frames, this.classes, this.problems] = [frames, [...classes, ...added], problems];
  }

  /** Opens the most useful frame, or where none waits, the one that was open. */
  async enter(): Promise<void> {
    await this.list();
    const [first, last] = [this.frames?.[0], this.frames?.[this.index]];
    await this.open((last && (last.stage === "partial" || first?.stage !== "waiting") ? last : first)?.id);
  }

  async open(id: string | undefined): Promise<void> {
    this.id = id;
    await this.editor?.saved();
    if (id === undefined) this.editor = undefined;
    if (id === undefined || id !== this.id) return;
    try {
      const [frame, picture] = await Promise.all([
        api.openFrame(id),
        api.picture(id, { width: 4096, height: 4096 }),
      ]);
      if (id === this.id) this.editor = new Editor(id, frame, picture, this);
    } catch (failure) {
      if (id === this.id) this.editor = undefined;
      toast.fail(failure);
    }
  }

  step(by: 1 | -1): void {
    const next = this.frames?.[this.index + by];
    if (next) void this.open(next.id);
  }

  setStage(id: string, stage: Stage): void {
    this.frames = this.frames?.map((frame) => (frame.id === id ? { ...frame, stage } : frame));
  }

  /** Goes on to the next frame that is not complete. */
  toggleComplete = (): void => {
    const editor = this.editor;
    if (!editor || editor.id !== this.id) return;
    editor.inTurn(async () => {
      await editor.setComplete(!editor.complete);
      const next = this.frames?.find(({ stage }, index) => index > this.index && stage !== "complete");
      if (editor.complete && next) void this.open(next.id);
    });
  };

  /** Asks first where there are labels to lose. */
  discard = (): void => {
    const stage = this.frames?.[this.index]?.stage;
    if (stage === "waiting") void this.remove().catch(toast.fail);
    else if (stage) sessions.question = { kind: "discard" };
  };

  async remove(): Promise<void> {
    const [id, index] = [this.id, this.index];
    if (id === undefined) return;
    await this.editor?.saved();
    await api.removeFrame(id);
    this.frames = this.frames?.filter((frame) => frame.id !== id);
    await this.open((this.frames?.[index] ?? this.frames?.at(-1))?.id);
  }

  async askIconName(editor: Editor): Promise<void> {
    if (!editor.icon) return toast.say("Select an Icon or an Image first");
    sessions.question = { kind: "icon", name: (await api.iconName(editor.id, editor.icon.box)) ?? "" };
  }

  async teachIcon(name: string): Promise<void> {
    const [id, box] = [this.editor?.id, this.editor?.icon?.box];
    if (!id || !box) return;
    await api.teachIcon(id, box, name);
    const now = await api.iconName(id, box);
    toast.say(now ? `This icon's name is “${now}”` : "This icon has no name");
  }

  async addClass(name: string): Promise<void> {
    const added = await api.classNamed(name);
    const known = this.classes.find((known) => known.name.toLowerCase() === added.name.toLowerCase());
    if (!known)
      [this.classes, this.#added] = [
        [...this.classes, added],
        [...this.#added, added],
      ];
    await this.editor?.setClass((known ?? added).name);
  }

  flag = (): void => void api.flag().then(() => toast.say("Kept for review"), toast.fail);

  importLabels = async (): Promise<void> => {
    const source = await open({ directory: true, title: "Choose a labelled set's folder" });
    if (!source) return;
    try {
      const done = await job.run("import", () => api.importLabels(source));
      await this.enter();
      this.#tell(`Imported ${count(done.frames, "frame")}.`, done, "had labels here already");
    } catch (failure) {
      toast.fail(failure);
    }
  };

  async exportLabels(form: LabelFormat): Promise<void> {
    const folder = await save({ defaultPath: `labels-${form}`, title: "Name a new folder for the set" });
    if (!folder) return;
    await api
      .exportLabels(form, folder)
      .then(
        (done) => this.#tell(`Exported ${count(done.frames, "frame")}.`, done, "not complete"),
        toast.fail,
      );
  }

  #tell(what: string, { left_out, problems }: TransferSummary, why: string): void {
    const title = left_out > 0 ? `${what} Left out: ${left_out} (${why}).` : what;
    if (problems.length > 0) sessions.question = { kind: "problems", title, problems };
    else toast.say(title);
  }
}

export const review = new Review();
