import { useEffect, useState } from "preact/hooks";
import type { Rule } from "./changes";
import { type Edit, revised } from "./rules";
import { isShare } from "./scorer-names";

interface Props {
  label: string;
  rule: Rule;
  /** The ends of what there is, as hints. */
  low?: number;
  high?: number;
  onEdit: (edit: Edit) => void;
}

export function Range({ label, rule, low, high, onEdit }: Props) {
  const inPercent = rule.subject.case === "scorer" && isShare(rule.subject.value);
  const scale = inPercent ? 100 : 1;
  const end = (side: "min" | "max", name: string, hint?: number) => (
    <End
      label={`${label} ${name}`}
      value={rule[side] === undefined ? "" : String(Number((rule[side] * scale).toPrecision(12)))}
      hint={hint === undefined ? "any" : String(Number(hint.toPrecision(6)))}
      onCommit={(text) =>
        onEdit(revised(rule.subject, () => ({ [side]: text ? Number(text) / scale : undefined })))
      }
    />
  );
  return (
    <div class="range">
      From {end("min", "from", inPercent ? 0 : low)} to {end("max", "to", inPercent ? 100 : high)}{" "}
      {inPercent && "%"}
    </div>
  );
}

function End({
  label,
  value,
  hint,
  onCommit,
}: {
  label: string;
  value: string;
  hint: string;
  onCommit: (text: string) => void;
}) {
  // Its own state keeps a round that arrives from wiping what is half typed.
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  return (
    <input
      class="entry"
      type="number"
      step="any"
      aria-label={label}
      placeholder={hint}
      value={typed}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={({ currentTarget }) => onCommit(currentTarget.value)}
    />
  );
}
