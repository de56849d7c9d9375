import "./controls.css";
import { useEffect, useState } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  /** What holds while it is empty. */
  hint?: string;
  /** Without them it takes fractions too. */
  wholeNumbers?: [min: number, max: number];
  onCommit: (text: string) => void;
}

export function NumberField({ label, value, hint, wholeNumbers, onCommit }: Props) {
  // Its own state keeps an answer that arrives from wiping what is half typed.
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  return (
    <input
      class="entry"
      type="number"
      step={wholeNumbers ? 1 : "any"}
      min={wholeNumbers?.[0]}
      max={wholeNumbers?.[1]}
      aria-label={label}
      placeholder={hint}
      value={typed}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={({ currentTarget }) => onCommit(currentTarget.value)}
    />
  );
}
