// Made from crates/studio/src/api. To renew it: UPDATE_BINDINGS=1 cargo xtask test

import { invoke } from "@tauri-apps/api/core";
import type { Annotation, Bounds, ChangedTarget, Chart, ClassColour, Command, DetectorMistake, DeviceList, Diagnosis, Ending, Equipment, Explorations, ExploreOptions, ExploreProgress, ExploreTask, Format, JobProgress, LabelEdit, LabelFormat, Labels, ModelEntry, OpenFrame, PlanRequest, Preview, Probe, Queue, Reading, Report, Request, RigRequest, RigView, Room, Rules, RunEnd, Scene, Seen, Settings, Source, Suggestion, SuiteRequest, SuiteView, TestRow, TransferSummary, Tried, UiState, Vocabulary } from "./bindings";

/** What is wrong with the model, and whether the command line named a workspace. */
export const start = (): Promise<[string | null, boolean]> => invoke("start", {  });
export const settings = (): Promise<Settings> => invoke("settings", {  });
export const devices = (): Promise<DeviceList> => invoke("devices", {  });
export const diagnose = (): Promise<Array<Diagnosis>> => invoke("diagnose", {  });
export const connect = (address: string): Promise<string> => invoke("connect", { address });
export const pair = (address: string, code: string): Promise<null> => invoke("pair", { address, code });
export const open = (source: Source): Promise<null> => invoke("open", { source });
/** With its picture as a data URL, unless that is the one that was seen. A slow page skips frames, and never lags. */
export const nextScene = (seen: Seen): Promise<[Scene, string | null]> => invoke("next_scene", { seen });
export const command = (command: Command): Promise<null> => invoke("command", { command });
export const freeze = (frozen: boolean): Promise<null> => invoke("freeze", { frozen });
export const saveScreenshot = (path: string): Promise<null> => invoke("save_screenshot", { path });
export const nextUiState = (seen: number): Promise<UiState> => invoke("next_ui_state", { seen });
export const request = (request: Request): Promise<null> => invoke("request", { request });
export const run = (from: number, to: number | null): Promise<RunEnd> => invoke("run", { from, to });
export const stop = (): Promise<null> => invoke("stop", {  });
export const thumbnail = (look: string): Promise<string | null> => invoke("thumbnail", { look });
export const getTextModel = (): Promise<null> => invoke("get_text_model", {  });
export const exportSession = (format: Format, path: string): Promise<[Array<[string, string]>, boolean]> => invoke("export_session", { format, path });
export const apps = (): Promise<Array<string>> => invoke("apps", {  });
export const source = (): Promise<string> => invoke("source", {  });
export const vocabulary = (): Promise<Vocabulary> => invoke("vocabulary", {  });
/** The line and the message of the first error in some steps, or in a whole file. */
export const problemIn = (source: string, whole: boolean): Promise<[number, string] | null> => invoke("problem_in", { source, whole });
export const readScreen = (): Promise<Reading> => invoke("read_screen", {  });
export const selectorsAt = (at: [number, number]): Promise<Array<string>> => invoke("selectors_at", { at });
export const probe = (source: string): Promise<Probe> => invoke("probe", { source });
export const trySteps = (source: string): Promise<Tried> => invoke("try_steps", { source });
export const tests = (): Promise<Array<TestRow>> => invoke("tests", {  });
export const suite = (): Promise<SuiteView> => invoke("suite", {  });
/** The variables that lack a value, each with whether it is a secret. If there are any, nothing was run. */
export const runSuite = (request: SuiteRequest): Promise<{ [key in string]: boolean }> => invoke("run_suite", { request });
export const openReport = (name: string): Promise<null> => invoke("open_report", { name });
export const changedTargets = (): Promise<Array<ChangedTarget>> => invoke("changed_targets", {  });
/** The old screen and the new one, as data URLs. */
export const changePictures = (id: number): Promise<[string | null, string]> => invoke("change_pictures", { id });
/** Accepts the target that is `at` these shares of the new screen. With none, the old one stays. */
export const settleChange = (id: number, at: [number, number] | null): Promise<null> => invoke("settle_change", { id, at });
export const rig = (): Promise<RigView | null> => invoke("rig", {  });
export const equipment = (): Promise<Equipment> => invoke("equipment", {  });
export const setRigUp = (request: RigRequest): Promise<null> => invoke("set_rig_up", { request });
/** What the rig's camera sees, as a data URL: the whole photo, or the display straightened. */
export const photo = (room: Room, straight: boolean): Promise<string | null> => invoke("photo", { room, straight });
export const plan = (request: PlanRequest): Promise<Preview> => invoke("plan", { request });
export const explorations = (): Promise<Explorations> => invoke("explorations", {  });
export const chart = (name: string, earlier: string | null): Promise<Chart> => invoke("chart", { name, earlier });
export const saveRules = (rules: Rules): Promise<null> => invoke("save_rules", { rules });
export const explore = (task: ExploreTask, options: ExploreOptions): Promise<[string, Ending]> => invoke("explore", { task, options });
export const exploreProgress = (): Promise<ExploreProgress | null> => invoke("explore_progress", {  });
export const flag = (): Promise<null> => invoke("flag", {  });
export const queue = (): Promise<Queue> => invoke("queue", {  });
export const openFrame = (id: string): Promise<OpenFrame> => invoke("open_frame", { id });
export const offers = (id: string, annotations: Array<Annotation>): Promise<Array<Suggestion>> => invoke("offers", { id, annotations });
/** A data URL. */
export const picture = (id: string, room: Room): Promise<string> => invoke("picture", { id, room });
export const editLabels = (annotations: Array<Annotation>, edit: LabelEdit): Promise<Array<Annotation>> => invoke("edit_labels", { annotations, edit });
export const saveLabels = (id: string, labels: Labels): Promise<[number, Array<DetectorMistake>]> => invoke("save_labels", { id, labels });
export const snap = (id: string, rough: Bounds): Promise<Bounds> => invoke("snap", { id, rough });
export const removeFrame = (id: string): Promise<null> => invoke("remove_frame", { id });
export const classNamed = (name: string): Promise<ClassColour> => invoke("class_named", { name });
export const iconName = (id: string, bounds: Bounds): Promise<string | null> => invoke("icon_name", { id, bounds });
/** An empty name forgets the one that was taught. */
export const teachIcon = (id: string, bounds: Bounds, name: string): Promise<null> => invoke("teach_icon", { id, bounds, name });
export const importLabels = (source: string): Promise<TransferSummary> => invoke("import_labels", { source });
export const exportLabels = (format: LabelFormat, folder: string): Promise<TransferSummary> => invoke("export_labels", { format, folder });
export const models = (): Promise<Array<ModelEntry>> => invoke("models", {  });
export const report = (name: string): Promise<Report | null> => invoke("report", { name });
export const retrain = (minutes: number): Promise<string | null> => invoke("retrain", { minutes });
export const adopt = (name: string | null): Promise<null> => invoke("adopt", { name });
export const progress = (): Promise<JobProgress | null> => invoke("progress", {  });
export const cancel = (): Promise<null> => invoke("cancel", {  });
