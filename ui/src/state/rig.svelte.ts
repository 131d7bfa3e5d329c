// The rig that is open, and the steps that set it up.

import * as api from "../api";
import type { Equipment, KeyRow, RigView, PageName, RigRequest } from "../bindings";
import type { Point } from "../geometry";
import { explain } from "../words";
import { mirror } from "./mirror.svelte";
import { toast } from "./toast.svelte";
import { view } from "./view.svelte";

export type Step = "picture" | "arm" | "limits" | "calibrate" | "keyboard" | "gestures" | "stylus";

const POLL_MS = 200;
export const JOG_STEPS_MM = [0.1, 1, 10];
/** The longest jog down, so that one key cannot drive the stylus far into the glass. */
const MAX_JOG_DOWN_MM = 2;
/** Where to touch by hand. With no camera, the display's corners are all that can be found on the glass. */
const marksWithin = (inset: number): Point[] => [
  [inset, inset],
  [1 - inset, inset],
  [1 - inset, 1 - inset],
  [inset, 1 - inset],
  [0.5, 0.5],
];

class Rig {
  open = $state.raw<RigView>();
  readonly arm = $derived(this.open?.arm ?? undefined);
  equipment = $state.raw<Equipment>();

  readonly inView = $derived(view.current === "Rig");
  #step = $state<Step>("picture");
  problem = $state("");
  #pending = $state(0);
  readonly busy = $derived(this.#pending > 0);

  readonly mayMove = $derived(!!this.arm && (this.busy || !this.arm.halt));

  jogMm = $state(1);
  byHand = $state(false);
  readonly jogs = $derived(
    this.inView && !!this.arm && (this.#step === "limits" || (this.#step === "calibrate" && this.byHand)),
  );
  /** In place of the mirror. */
  readonly showsPhoto = $derived(
    this.inView && !!this.open?.camera && ["picture", "arm", "limits", "calibrate"].includes(this.#step),
  );
  readonly #inset = $derived(this.open?.corners ? 0.15 : 0);
  readonly marks = $derived(marksWithin(this.#inset));
  readonly #contacts = $derived(this.arm?.contacts ?? 0);
  /** The point to touch next. The user may move it onto something that is easy to hit. */
  mark = $derived<Point>(this.marks[this.#contacts] ?? [0.5, 0.5]);
  page = $state<PageName>("small");
  editsKeys = $state(false);
  readonly rows = $derived(this.open?.pages.find(([name]) => name === this.page)?.[1] ?? []);

  get step(): Step {
    return this.#step;
  }

  set step(step: Step) {
    [this.#step, this.problem] = [step, ""];
  }

  async watch(): Promise<never> {
    for (;;) {
      if (this.open || mirror.shown?.scene.source?.kind === "rig") await this.refresh();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  async refresh(): Promise<void> {
    const open = (await api.rig()) ?? undefined;
    if (JSON.stringify(open) !== JSON.stringify(this.open)) this.open = open;
  }

  toggleView = (): void => {
    view.current = this.inView ? "Mirror" : "Rig";
  };

  lookForEquipment = async (): Promise<void> => {
    this.equipment = await api.equipment();
  };

  /** Says whether it worked. */
  async do(request: RigRequest): Promise<boolean> {
    return (await this.during(api.setRigUp(request))) !== undefined;
  }

  /** For work in which the arm may move. Returns nothing if it fails. */
  async during<T>(work: Promise<T>): Promise<T | undefined> {
    this.problem = "";
    this.#pending++;
    try {
      return await work;
    } catch (failure) {
      if (this.inView) this.problem = explain(failure);
      else toast.fail(failure);
    } finally {
      await this.refresh();
      this.#pending--;
    }
  }

  /** A key that is held moves the arm on, and none is queued. */
  jog([x, y, z]: [number, number, number]): void {
    const mm = this.jogMm;
    if (!this.busy)
      void this.do({ kind: "jog", by_mm: [x * mm, y * mm, Math.max(z * mm, -MAX_JOG_DOWN_MM)] });
  }

  setRows(rows: KeyRow[]): void {
    void this.do({ kind: "page", page: this.page, rows });
  }

  /** An arm that does not home takes wherever it stands to be its parking place. */
  readonly startLabel = $derived(
    this.arm?.limits && !this.arm.connection.homes ? "It is parked: start" : "Start the arm",
  );
  start = (): void => void this.do({ kind: "start" });
  stop = (): void => void api.stop();
}

export const rig = new Rig();
