import { useState } from "preact/hooks";
import { useKeys } from "../ui/use-keys";

/** Returns which of a tool's panels is open, and the buttons that open them. */
export function usePanels<Name extends string>(names: readonly Name[]) {
  const [open, setOpen] = useState<Name>();
  const close = () => setOpen(undefined);
  useKeys({ escape: close });
  const buttons = names.map((name) => (
    <button
      key={name}
      type="button"
      class="button small quiet"
      aria-expanded={name === open}
      onClick={() => setOpen(name === open ? undefined : name)}
    >
      {name}
    </button>
  ));
  return { open, close, buttons };
}
