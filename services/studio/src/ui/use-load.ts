import { useEffect, useState } from "preact/hooks";

export interface Loaded<T> {
  /** The latest answer, which stays while a newer one is on its way. */
  value?: T;
  error?: unknown;
  reload(): void;
}

export function useLoad<T>(load: () => Promise<T>, inputs: unknown[]): Loaded<T> {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (error) => wanted && setState(({ value }) => ({ value, error })),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, attempt]);
  return { ...state, reload: () => setAttempt((count) => count + 1) };
}
