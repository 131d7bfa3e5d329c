// One frame's boxes, and all that is done to them. Every change is saved at once.

import * as api from "../api";
import type {
  Annotation,
  DetectorMistake,
  LabelEdit,
  OpenFrame,
  SceneElement,
  Stage,
  Suggestion,
} from "../bindings";
import { Viewport } from "../viewport.svelte";
import { centre, contains, iou, smallestAt, towards, within, type Box, type Point } from "../geometry";
import { codeOf } from "../words";
import { toast } from "./toast.svelte";

interface Draft {
  annotations: Annotation[];
  complete: boolean;
}

interface Queue {
  setStage(id: string, stage: Stage): void;
  open(id: string): Promise<void>;
}

/** The search for the same element elsewhere waits for a pause in the work. */
const OFFER_DELAY_MS = 350;
/** The class for new boxes. It is kept from frame to frame. */
let currentClass = $state("Button");

export class Editor {
  readonly id: string;
  readonly frame: OpenFrame;
  readonly picture: string;
  readonly viewport: Viewport;
  readonly #queue: Queue;

  #draft = $state.raw<Draft>({ annotations: [], complete: false });
  #undo = $state.raw<Draft[]>([]);
  #redo = $state.raw<Draft[]>([]);
  #suggestions = $state.raw<Suggestion[]>([]);
  #selected = $state.raw<Annotation>();
  mistakes = $state.raw<DetectorMistake[]>([]);
  showsMistakes = $state(false);
  /** Where the user last clicked on no box. */
  spot = $state.raw<Point>();

  #revision: number;
  #stored: Draft;
  #turn: Promise<unknown> = Promise.resolve();
  #saving: Promise<void> = Promise.resolve();
  #offerTimer: number | undefined;
  #dismissed: Annotation[] = [];

  readonly complete = $derived(this.#draft.complete);
  readonly canUndo = $derived(this.#undo.length > 0);
  readonly canRedo = $derived(this.#redo.length > 0);
  readonly boxes = $derived(this.#draft.annotations.filter(({ standing }) => standing !== "rejected"));
  /** Those that would still change something. */
  readonly suggestions = $derived(
    this.#suggestions.filter(({ annotation }) => {
      const there = this.boxes.filter(({ box }) => iou(box, annotation.box) > 0.6);
      return annotation.standing === "rejected"
        ? there.some(({ standing }) => standing === "proposed")
        : there.every((each) => each.standing === "proposed" && each.class !== annotation.class);
    }),
  );
  /** The suggestions for "Accept all". One whose class is only a guess needs a look. */
  readonly likely = $derived(this.suggestions.filter(({ is_guess }) => !is_guess));
  /** Suggestions first, and then the boxes from the top. */
  readonly items = $derived([
    ...this.suggestions.map(({ annotation }) => annotation),
    ...[...this.boxes].sort((a, b) => a.box[1] - b.box[1] || a.box[0] - b.box[0]),
  ]);
  readonly selected = $derived(this.items.find((item) => item === this.#selected));
  /** The selected box, if it can have a name. */
  readonly icon = $derived(
    ["Icon", "Image"].includes(this.selected?.class ?? "") ? this.selected : undefined,
  );
  readonly suggested = $derived(this.suggestions.find(({ annotation }) => annotation === this.selected));

  constructor(id: string, frame: OpenFrame, picture: string, queue: Queue) {
    [this.id, this.frame, this.picture, this.#queue] = [id, frame, picture, queue];
    this.viewport = new Viewport(frame.width, frame.height);
    this.#draft = this.#stored = frame.labels;
    [this.#revision, this.mistakes, this.#suggestions] = [
      frame.labels.revision,
      frame.mistakes,
      frame.suggestions,
    ];
    this.#selected = this.suggestions[0]?.annotation;
    void this.#fetchOffers();
  }

  get currentClass(): string {
    return this.selected?.class ?? currentClass;
  }

  /** What the detector saw below the threshold, at the selected box or the spot. */
  get faint(): SceneElement[] {
    const [box, spot] = [this.selected?.box, this.spot];
    const isThere = (faint: Box): boolean => (box ? iou(faint, box) > 0.3 : !!spot && contains(faint, spot));
    return this.frame.faint.filter((element) => isThere(element.box)).slice(0, 4);
  }

  /** Does `work` after all earlier work, since an edit takes a moment and the next key may depend on it. */
  inTurn(work: () => unknown): void {
    this.#turn = this.#turn.then(work).catch(toast.fail);
  }

  select(item: Annotation | undefined): void {
    [this.#selected, this.spot] = [item, undefined];
    if (item) this.viewport.reveal(item.box);
  }

  selectAt(point: Point): void {
    this.#selected = smallestAt(this.items, point);
    this.spot = this.#selected ? undefined : point;
  }

  /** False past either end. */
  step(by: 1 | -1): boolean {
    this.select(this.items[(this.selected ? this.items.indexOf(this.selected) : -1) + by]);
    return this.selected !== undefined;
  }

  selectTowards(direction: Point): void {
    this.select(
      this.selected ? (towards(this.items, this.selected, direction) ?? this.selected) : this.items[0],
    );
  }

  async add(box: Box, name = currentClass): Promise<void> {
    const added: Annotation = { class: name, box: this.#onFrame(box), standing: "corrected" };
    await this.#apply({ kind: "accept", targets: [added] });
    this.select(added);
  }

  async draw(rough: Box): Promise<void> {
    const box = await api.snap(this.id, this.#onFrame(rough));
    const seen = this.frame.faint.find((element) => iou(element.box, box) > 0.7 && element.score > 0.2);
    await this.add(box, seen?.class);
  }

  /** A box for the keys to move, below the selected one or in the middle of the view. */
  place(): void {
    const side = Math.min(this.frame.width, this.frame.height) / 9 / this.viewport.zoom;
    const [x, y] = this.spot ?? (this.selected ? centre(this.selected.box) : this.viewport.centre);
    const placed: Annotation = {
      class: currentClass,
      box: this.#onFrame([x - side / 2, y - side / 2, x + side / 2, y + side / 2]),
      standing: "corrected",
    };
    this.#edit([...this.#draft.annotations, placed]);
    this.select(placed);
  }

  /** With `goesOn`, it is one step of undo with the change before. */
  reshape(box: Box, goesOn = false): Promise<void> {
    return this.#change({ box: this.#onFrame(box) }, goesOn);
  }

  async snap(): Promise<void> {
    const selected = this.selected;
    const box = selected && (await api.snap(this.id, selected.box));
    if (box && selected === this.selected) await this.reshape(box);
  }

  async setClass(name: string): Promise<void> {
    currentClass = name;
    if (this.selected?.class !== name) await this.#change({ class: name });
  }

  /** Takes the selected suggestion or box as right, or else the likeliest faint box at the spot. */
  async accept(): Promise<void> {
    const [selected, faint] = [this.selected, this.faint[0]];
    if (!selected) return faint && this.add(faint.box, faint.class);
    await this.#goOn(() => this.#apply({ kind: "accept", targets: [selected] }));
  }

  async acceptSuggestions(): Promise<void> {
    const targets = this.likely.map(({ annotation }) => annotation);
    if (targets.length > 0) await this.#apply({ kind: "accept", targets });
  }

  /** Takes the selected box away, or turns down the suggestion. */
  async reject(): Promise<void> {
    const [selected, suggested] = [this.selected, this.suggested];
    if (!selected) return;
    await this.#goOn(async () => {
      if (!suggested) return this.#apply({ kind: "reject", target: selected });
      this.#dismissed.push(selected);
      this.#suggestions = this.#suggestions.filter((other) => other !== suggested);
    });
  }

  async setComplete(complete: boolean): Promise<void> {
    await this.#apply({ kind: "accept", targets: complete ? this.boxes : [] }, false, complete);
  }

  undo(): void {
    const earlier = this.#undo.at(-1);
    if (!earlier) return;
    [this.#undo, this.#redo] = [this.#undo.slice(0, -1), [...this.#redo, this.#draft]];
    this.#set(earlier);
  }

  redo(): void {
    const later = this.#redo.at(-1);
    if (!later) return;
    [this.#undo, this.#redo] = [[...this.#undo, this.#draft], this.#redo.slice(0, -1)];
    this.#set(later);
  }

  /** Comes once every change so far is on disk, or has failed. */
  async saved(): Promise<void> {
    await this.#turn;
    clearTimeout(this.#offerTimer);
    return this.#saving;
  }

  async #change(change: Partial<Annotation>, goesOn = false): Promise<void> {
    if (!this.selected) return;
    const now: Annotation = { ...this.selected, ...change, standing: "corrected" };
    await this.#apply(
      this.suggested
        ? { kind: "accept", targets: [now] }
        : { kind: "change", target: this.selected, to: now },
      goesOn,
    );
    this.select(now);
  }

  /** Does `work` to the selected item, and selects the one after it. */
  async #goOn(work: () => Promise<void>): Promise<void> {
    const later = this.items.slice(this.selected ? this.items.indexOf(this.selected) + 1 : 0);
    await work();
    this.select(later.find((item) => this.items.includes(item)));
  }

  async #apply(edit: LabelEdit, goesOn = false, complete = this.complete): Promise<void> {
    const before = this.#draft.annotations;
    const known = [
      ...before,
      ...(edit.kind === "accept" ? edit.targets : edit.kind === "change" ? [edit.to] : []),
    ];
    // The selection goes by identity, so each box that comes back unchanged is the object that it was.
    const original = (now: Annotation): Annotation =>
      known.find(
        (own) =>
          own.class === now.class &&
          own.standing === now.standing &&
          own.box.every((side, at) => Math.abs(side - (now.box[at] ?? 0)) < 0.01),
      ) ?? now;
    this.#edit((await api.editLabels(before, edit)).map(original), goesOn, complete);
  }

  #edit(annotations: Annotation[], goesOn = false, complete = this.complete): void {
    if (!goesOn) [this.#undo, this.#redo] = [[...this.#undo, this.#draft], []];
    this.#set({ annotations, complete });
  }

  #set(draft: Draft): void {
    this.#draft = draft;
    const isTouched = draft.annotations.some(({ standing }) => standing !== "proposed");
    this.#queue.setStage(this.id, draft.complete ? "complete" : isTouched ? "partial" : "waiting");
    this.#saving = this.#saving.then(() => this.#save());
    clearTimeout(this.#offerTimer);
    this.#offerTimer = window.setTimeout(
      () => void this.#saving.then(() => this.#fetchOffers()),
      OFFER_DELAY_MS,
    );
  }

  /** Changes that come faster than the disk go as one. */
  async #save(): Promise<void> {
    if (this.#stored === this.#draft) return;
    this.#stored = this.#draft;
    try {
      [this.#revision, this.mistakes] = await api.saveLabels(this.id, {
        ...this.#draft,
        revision: this.#revision,
      });
    } catch (failure) {
      toast.fail(failure);
      if (codeOf(failure) === "frame-changed") void this.#queue.open(this.id);
    }
  }

  async #fetchOffers(): Promise<void> {
    const found = await api.offers(this.id, this.#draft.annotations).catch(() => []);
    const isLike = (a: Annotation, b: Annotation): boolean => a.class === b.class && iou(a.box, b.box) > 0.5;
    const earlier = this.#suggestions.filter(({ reason }) => reason === null);
    // An offer that still stands keeps its identity, and so its selection.
    const offers = found
      .filter(({ annotation }) => !this.#dismissed.some((other) => isLike(other, annotation)))
      .map((offer) => earlier.find(({ annotation }) => isLike(annotation, offer.annotation)) ?? offer);
    // What the user did to the same element beats a guess.
    const isOutdone = ({ annotation, reason }: Suggestion): boolean =>
      reason === null || offers.some((offer) => iou(offer.annotation.box, annotation.box) > 0.4);
    this.#suggestions = [...offers, ...this.#suggestions.filter((guess) => !isOutdone(guess))];
    if (!this.selected && !this.spot && !this.canUndo) this.#selected = this.suggestions[0]?.annotation;
  }

  #onFrame(box: Box): Box {
    return within(box, this.frame.width, this.frame.height);
  }
}
