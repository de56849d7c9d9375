import { messageOf } from "@moodloop/client";
import { api } from "../api";
import { Fold } from "../ui/fold";
import { useLoad } from "../ui/use-load";
import { labelOf } from "../wording";
import type { Rule } from "./changes";
import { Range } from "./range";
import { type Edit, revised, ruleOn, ruleText, valueText } from "./rules";

interface Props {
  catalog: string;
  rules: Rule[];
  onEdit: (edit: Edit) => void;
}

/** Limits on a catalog's attributes: choices for text, and a range for numbers. */
export function Filters({ catalog, rules, onEdit }: Props) {
  const { value, error } = useLoad(() => api.catalogs.listAttributes({ catalog }), [catalog]);
  if (error) return <p class="aside">{messageOf(error)}</p>;
  if (value?.attributes.length === 0)
    return (
      <p class="aside">These designs have no attributes. A metadata.csv in their folder gives them some.</p>
    );
  return (
    <div>
      {value?.attributes.map(({ name, min, max, values }) => {
        const rule = ruleOn(rules, { case: "attribute", value: name });
        return (
          <Fold key={name} title={labelOf(name)} state={ruleText(rule)}>
            {values.length > 0 && <Choices rule={rule} values={values} onEdit={onEdit} />}
            {min !== undefined && (
              <Range label={labelOf(name)} rule={rule} low={min} high={max} onEdit={onEdit} />
            )}
          </Fold>
        );
      })}
    </div>
  );
}

function Choices({ rule, values, onEdit }: { rule: Rule; values: Rule["anyOf"]; onEdit: Props["onEdit"] }) {
  const sorted = values.toSorted((a, b) => valueText(a).localeCompare(valueText(b)));
  return (
    <div class="pills">
      {sorted.map((value) => {
        const isIt = (other: typeof value) =>
          valueText(other).toLowerCase() === valueText(value).toLowerCase();
        const toggled = ({ anyOf }: Rule) => ({
          anyOf: anyOf.some(isIt) ? anyOf.filter((other) => !isIt(other)) : [...anyOf, value],
        });
        return (
          <button
            key={valueText(value)}
            type="button"
            class="pill"
            aria-pressed={rule.anyOf.some(isIt)}
            onClick={() => onEdit(revised(rule.subject, toggled))}
          >
            {valueText(value)}
          </button>
        );
      })}
    </div>
  );
}
