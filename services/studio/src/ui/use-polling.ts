import { useEffect, useRef } from "preact/hooks";

const INTERVAL_MS = 3000;

/** Asks again and again while `active`, for a screen that waits on something outside the studio. */
export function usePolling(ask: () => unknown, active = true): void {
  const latest = useRef(ask);
  latest.current = ask;
  useEffect(() => {
    if (!active) return;
    const timer = setInterval(() => document.hidden || latest.current(), INTERVAL_MS);
    return () => clearInterval(timer);
  }, [active]);
}
