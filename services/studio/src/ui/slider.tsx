import "./controls.css";
import { useEffect, useState } from "preact/hooks";

interface Props {
  label: string;
  ends: [string, string];
  min: number;
  max?: number;
  step: number;
  value: number;
  onCommit: (value: number) => void;
}

export function Slider({ label, ends, min, max = 1, step, value, onCommit }: Props) {
  // Its own state keeps a round that arrives from pulling the knob out of a drag.
  const [held, setHeld] = useState(value);
  useEffect(() => setHeld(value), [value]);
  return (
    <div class="slider">
      <input
        type="range"
        aria-label={label}
        min={min}
        max={max}
        step={step}
        value={held}
        onInput={({ currentTarget }) => setHeld(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => onCommit(currentTarget.valueAsNumber)}
      />
      <span>{ends[0]}</span>
      <span>{ends[1]}</span>
    </div>
  );
}
