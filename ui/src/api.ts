// The calls of `src-tauri/src/commands.rs`, `review.rs` and `explore.rs`. Each rejects with a `Failure`.

import { invoke } from "@tauri-apps/api/core";
import type {
  Annotation,
  UiState,
  Chart,
  ClassColour,
  Command,
  DeviceList,
  Diagnosis,
  Ending,
  Equipment,
  ExploreTask,
  TransferSummary,
  Explorations,
  ExploreOptions,
  ExploreProgress,
  Failure,
  DetectorMistake,
  Format,
  JobProgress,
  Labels,
  ModelEntry,
  OpenFrame,
  RigView,
  PlanRequest,
  Preview,
  Queue,
  Report,
  Request,
  RigRequest,
  Rules,
  RunEnd,
  Scene,
  Seen,
  Settings,
  Source,
  Suggestion,
} from "./bindings";
import type { Box } from "./geometry";

export type LabelForm = "yolo" | "coco" | "voc";

export const codeOf = (failure: unknown): string | undefined => (failure as Partial<Failure> | null)?.code;

export const start = (): Promise<[string | null, boolean]> => invoke("start");
export const settings = (): Promise<Settings> => invoke("settings");
export const devices = (): Promise<DeviceList> => invoke("devices");
export const diagnose = (): Promise<Diagnosis[]> => invoke("diagnose");
export const exportSession = (format: Format, path: string): Promise<[[string, string][], boolean]> =>
  invoke("export", { format, path });
export const connect = (address: string): Promise<string> => invoke("connect", { address });
export const pair = (address: string, code: string): Promise<void> => invoke("pair", { address, code });
export const open = (source: Source): Promise<void> => invoke("open", { source });
export const command = (command: Command): Promise<void> => invoke("command", { command });
export const freeze = (frozen: boolean): Promise<void> => invoke("freeze", { frozen });
export const saveScreenshot = (path: string): Promise<void> => invoke("save_screenshot", { path });
export const nextUiState = (seen: number): Promise<UiState> => invoke("next_board", { seen });
export const request = (request: Request): Promise<void> => invoke("request", { request });
export const run = (from: number, to: number | null): Promise<RunEnd> => invoke("run", { from, to });
export const stop = (): Promise<void> => invoke("stop");
export const thumbnail = (look: string): Promise<string | null> => invoke("thumbnail", { look });
export const getTextModel = (): Promise<void> => invoke("get_text_model");
export const rig = (): Promise<RigView | null> => invoke("rig");
export const equipment = (): Promise<Equipment> => invoke("equipment");
export const setRigUp = (request: RigRequest): Promise<null> => invoke("set_rig_up", { request });
export const plan = (request: PlanRequest): Promise<Preview> => invoke("plan", { request });

/** With its picture as a data URL, unless that is the one that was seen. */
export const nextScene = (seen: Seen): Promise<[Scene, string | null]> => invoke("next_scene", { seen });
/** What the rig's camera sees, if it has one, as a data URL: the whole photo, or the display straightened. */
export const photo = (width: number, height: number, straight: boolean): Promise<string | null> =>
  invoke("photo", { room: { width, height }, straight });

export const flag = (): Promise<void> => invoke("flag");
export const queue = (): Promise<Queue> => invoke("queue");
export const openFrame = (id: string): Promise<OpenFrame> => invoke("open_frame", { id });
export const offers = (id: string, annotations: Annotation[]): Promise<Suggestion[]> =>
  invoke("offers", { id, annotations });
/** A data URL. */
export const picture = (id: string, width: number, height: number): Promise<string> =>
  invoke("picture", { id, room: { width, height } });
export const saveLabels = (id: string, labels: Labels): Promise<[number, DetectorMistake[]]> =>
  invoke("save_labels", { id, labels });
export const snap = (id: string, rough: Box): Promise<Box> => invoke("snap", { id, rough });
export const removeFrame = (id: string): Promise<void> => invoke("remove_frame", { id });
export const classNamed = (name: string): Promise<ClassColour> => invoke("class_named", { name });
export const importLabels = (source: string): Promise<TransferSummary> => invoke("import_labels", { source });
export const exportLabels = (form: LabelForm, folder: string): Promise<TransferSummary> =>
  invoke("export_labels", { form, folder });
export const models = (): Promise<ModelEntry[]> => invoke("models");
export const report = (name: string): Promise<Report | null> => invoke("report", { name });
export const retrain = (minutes: number): Promise<string | null> => invoke("retrain", { minutes });
export const adopt = (name: string | null): Promise<void> => invoke("adopt", { name });
export const progress = (): Promise<JobProgress | null> => invoke("progress");
export const cancel = (): Promise<void> => invoke("cancel");

export const explorations = (): Promise<Explorations> => invoke("explorations");
export const chart = (name: string, earlier: string | null): Promise<Chart> =>
  invoke("chart", { name, earlier });
export const saveRules = (rules: Rules): Promise<void> => invoke("save_rules", { rules });
export const explore = (task: ExploreTask, options: ExploreOptions): Promise<[string, Ending]> =>
  invoke("explore", { task, options });
export const exploreProgress = (): Promise<ExploreProgress | null> => invoke("explore_progress");
