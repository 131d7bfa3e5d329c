import type { Failure } from "./bindings";

/** Messages come as the command line prints them, after "error: ". */
export function sentence(message: string): string {
  const capitalised = message.replace(
    /^(?!adb)[a-z]+ /,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );
  return /[.?!]"?$/.test(capitalised) ? capitalised : `${capitalised}.`;
}

export function explain(failure: unknown): string {
  return sentence((failure as Partial<Failure> | null)?.message ?? String(failure));
}

export const percent = (score: number): string => `${Math.round(score * 100)}%`;
export const fileName = (path: string): string => path.split(/[\\/]/).pop() ?? path;
export const CONTROL = navigator.userAgent.includes("Mac OS") ? "⌘" : "Ctrl";
