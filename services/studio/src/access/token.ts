import { signal } from "@preact/signals";
import { recall, remember, storageKey } from "../storage";

const KEY = storageKey("token");

export const token = signal("");
export const rejected = signal(false);

export function rejectToken(used: string): void {
  if (used === token.peek()) rejected.value = true;
}

/** Takes the token from the link, from a link pasted later, and from one opened in another tab. */
export function watchForTokens(): void {
  use(recall(KEY));
  takeFromAddress();
  addEventListener("hashchange", takeFromAddress);
  addEventListener("storage", ({ key, newValue }) => {
    // A tab that works keeps its own token, which may be another person's.
    if (key === KEY && newValue && (rejected.peek() || !token.peek())) use(newValue);
  });
}

function takeFromAddress(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (!given) return;
  remember(KEY, given);
  use(given);
}

function use(given: string): void {
  token.value = given;
  // Such a token cannot even be put in a header, so the server would never get to refuse it.
  rejected.value = /[^!-~]/.test(given);
}
