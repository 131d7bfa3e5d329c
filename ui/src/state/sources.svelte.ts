// The phones that can be chosen, and the files that are opened and saved.

import { open, save } from "@tauri-apps/plugin-dialog";
import * as api from "../api";
import type { DeviceList, Source } from "../bindings";
import { fileName } from "../words";
import { elements } from "./elements.svelte";
import { input } from "./input.svelte";
import { toast } from "./toast.svelte";

const POLL_MS = 1500;
const REMEMBERED_DEVICE = "device";
const ADB = "adb:";
const IOS = "ios:";
export const RIG = "rig:";

export function idOf(source: Source | null | undefined): string | undefined {
  if (source?.kind === "adb") return ADB + source.serial;
  if (source?.kind === "ios") return IOS + source.address;
  return source?.kind === "rig" ? RIG + source.name : source?.kind;
}

class Sources {
  list = $state.raw<DeviceList>();
  /** Of the Android phones, each with its name. */
  readonly serials = $derived(
    (this.list?.devices ?? [])
      .filter(({ id }) => id.startsWith(ADB))
      .map(({ id, name }) => [id.slice(ADB.length), name] as const),
  );
  #chosen = false;
  /** One source opens at a time, so that the last to be chosen is the one that is shown. */
  #opening: Promise<unknown> = Promise.resolve();

  /**
   * Starts on the phone that was picked last, or else the first that is ready. One that is plugged in later is
   * only listed: a switch could move a click to it.
   */
  async watch(rigs: string[]): Promise<never> {
    for (;;) {
      const list = await api.devices();
      if (JSON.stringify(list) !== JSON.stringify(this.list)) this.list = list;
      if (!this.#chosen) {
        const ready = list.devices.filter(({ state }) => state === "ready").map(({ id }) => id);
        const all = [...ready, "game", ...[...rigs, "demo"].map((name) => RIG + name)];
        await this.choose(
          all.find((id) => id === localStorage.getItem(REMEMBERED_DEVICE)) ?? ready[0] ?? "demo",
        );
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  /** Also for the next start. */
  prefer(id: string): Promise<void> {
    localStorage.setItem(REMEMBERED_DEVICE, id);
    return this.choose(id);
  }

  choose(id: string): Promise<void> {
    if (id === "game") return this.open({ kind: "game" });
    if (id.startsWith(RIG)) return this.open({ kind: "rig", name: id.slice(RIG.length) });
    if (id.startsWith(IOS)) return this.open({ kind: "ios", address: id.slice(IOS.length) });
    return this.open(id.startsWith(ADB) ? { kind: "adb", serial: id.slice(ADB.length) } : { kind: "demo" });
  }

  async open(source: Source): Promise<void> {
    this.#chosen = true;
    input.reset();
    elements.picked = undefined;
    this.#opening = this.#opening
      .then(() => api.open(source))
      .then(() => source.kind === "image" && toast.dismiss(), toast.fail);
    await this.#opening;
  }

  openImage = async (): Promise<void> => {
    const path = await open({
      filters: [{ name: "Images", extensions: ["png", "jpg", "jpeg", "webp", "PNG", "JPG"] }],
    });
    if (path) await this.open({ kind: "image", path });
  };

  saveScreenshot = async (): Promise<void> => {
    const path = await save({
      defaultPath: screenshotName(),
      filters: [{ name: "PNG", extensions: ["png"] }],
    });
    if (path) await api.saveScreenshot(path).then(() => toast.say(`Saved ${fileName(path)}`), toast.fail);
  };
}

function screenshotName(): string {
  // Swedish dates are written as ISO's, in local time.
  return `screenshot-${new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "medium" }).format().replace(/\D/g, "-")}.png`;
}

export const sources = new Sources();
