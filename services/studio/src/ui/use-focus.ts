import { useEffect, useRef } from "preact/hooks";

/** Focuses an element when it appears. `autofocus` works only as a dialog opens. */
export function useFocus<T extends HTMLElement>() {
  const element = useRef<T>(null);
  useEffect(() => element.current?.focus(), []);
  return element;
}
