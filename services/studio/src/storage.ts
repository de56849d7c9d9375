/** What the browser keeps between visits. Storage can be blocked or full, which costs only the memory. */

export function storageKey(...parts: string[]): string {
  return JSON.stringify(["moodloop", 1, ...parts]);
}

export function recall(key: string): string {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** Remembering "" forgets. */
export function remember(key: string, value: string): void {
  try {
    if (value) localStorage.setItem(key, value);
    else localStorage.removeItem(key);
  } catch {}
}
