import { NumberField } from "../ui/number-field";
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
    <NumberField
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
