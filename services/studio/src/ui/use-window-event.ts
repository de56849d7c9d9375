import { useLayoutEffect, useRef } from "preact/hooks";

export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  handle: (event: WindowEventMap[Type]) => void,
  capture = false,
): void {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listener = (event: WindowEventMap[Type]) => latest.current(event);
    addEventListener(type, listener, capture);
    return () => removeEventListener(type, listener, capture);
  }, [type]);
}
