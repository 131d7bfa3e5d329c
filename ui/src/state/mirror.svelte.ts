// The scene on show, and the loop that fetches the next.

import * as api from "../api";
import type { Scene } from "../bindings";
import { decode } from "../paint";
import { toast } from "./toast.svelte";

/** A picture and its boxes change as one, so that neither is ever shown with another's. */
export interface Shown {
  scene: Scene;
  picture: ImageBitmap | undefined;
}

/** A list cannot be read, nor its thumbnails drawn, at the rate of video. */
const LIST_INTERVAL_MS = 300;

class Mirror {
  shown = $state.raw<Shown>();
  /** Follows `shown` at a slower pace. */
  listed = $state.raw<Shown>();
  #listing: number | undefined;
  #loop = 0;

  /** Fetches scenes for a stage of this many device pixels, until called again. */
  async follow(width: number, height: number): Promise<void> {
    const loop = ++this.#loop;
    let next = api.nextScene({ version: 0, picture: 0, width, height });
    for (;;) {
      const [scene, url] = await next;
      if (loop !== this.#loop) return;
      const decoded = url === null ? undefined : await decode(url);
      await new Promise(requestAnimationFrame);
      // Not sooner, or the next picture would grow old while it waits for this one to be painted.
      next = api.nextScene({ version: scene.version, picture: scene.picture, width, height });
      if (loop !== this.#loop) return decoded?.close();
      this.#show({ scene, picture: decoded ?? (scene.picture === 0 ? undefined : this.shown?.picture) });
    }
  }

  /** Until `follow` is called again. */
  pause(): void {
    this.#loop++;
  }

  freeze = (): void => void api.freeze(!this.shown?.scene.frozen).catch(toast.fail);

  #show(shown: Shown): void {
    const [before, now, listed] = [this.shown?.picture, shown.scene, this.listed?.scene];
    this.shown = shown;
    this.#release(before);
    const another =
      now.status !== listed?.status || JSON.stringify(now.source) !== JSON.stringify(listed.source);
    if (another || (now.settled && !listed.settled)) this.#list();
    else this.#listing ??= window.setTimeout(() => this.#list(), LIST_INTERVAL_MS);
  }

  #list(): void {
    clearTimeout(this.#listing);
    const before = this.listed?.picture;
    [this.listed, this.#listing] = [this.shown, undefined];
    this.#release(before);
  }

  /** The garbage collector does not see how large a bitmap is. */
  #release(picture: ImageBitmap | undefined): void {
    if (picture !== this.shown?.picture && picture !== this.listed?.picture) picture?.close();
  }
}

export const mirror = new Mirror();
