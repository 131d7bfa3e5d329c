// The toast: one short-lived message.

import { explain } from "../words";

class Toast {
  current = $state.raw<{ text: string; failed: boolean }>();
  #timer: number | undefined;

  say(text: string, failed = false): void {
    this.current = { text, failed };
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(this.dismiss, failed ? 15_000 : 4_000);
  }

  fail = (failure: unknown): void => this.say(explain(failure), true);

  dismiss = (): void => {
    this.current = undefined;
  };
}

export const toast = new Toast();
