import { useEffect } from "preact/hooks";

/** Keeps the display on, where the browser allows it, and gives the whole screen back afterward. */
export function useAwake(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // A browser lets go whenever the tab is hidden.
    const hold = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      void lock?.then((held) => held?.release());
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
}
