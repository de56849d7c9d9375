import type { Catalog } from "@moodloop/client";
import { Filters } from "../steering/filters";
import { Range } from "../steering/range";
import { type Edit, ruleOn, ruleText, subjectLabel, without } from "../steering/rules";
import { scorerLabel } from "../steering/scorer-names";
import { useScorers } from "../steering/use-scorers";
import { Fold } from "../ui/fold";
import { Icon } from "../ui/icon";
import { Section } from "../ui/section";
import type { Editing } from "./editing";

export function Limits({
  editing,
  catalog,
  catalogs,
}: {
  editing: Editing;
  catalog: string;
  catalogs: Catalog[];
}) {
  const rules = editing.brief.value?.limits ?? [];
  const onEdit = (edit: Edit) => editing.save((brief) => ({ limits: edit(brief?.limits ?? []) }));
  const scorers = useScorers(catalog, catalogs);
  return (
    <Section title="Limits">
      <p class="aside">Your likes can outweigh the rest of a brief, but never these.</p>
      {/* A brief can come from another catalog, with limits that have no row below. */}
      {rules.length > 0 && (
        <div class="pills">
          {rules.map((rule) => {
            const text = `${subjectLabel(rule.subject, catalog)}: ${ruleText(rule)}`;
            return (
              <button
                key={text}
                type="button"
                class="pill"
                aria-label={`Remove ${text}`}
                onClick={() => onEdit(without(rule.subject))}
              >
                {text} <Icon name="close" />
              </button>
            );
          })}
        </div>
      )}
      <div>
        <Filters catalog={catalog} rules={rules} onEdit={onEdit} />
        {scorers.map(({ name, about, warning }) => {
          const [label, rule] = [scorerLabel(name, catalog), ruleOn(rules, { case: "scorer", value: name })];
          return (
            <Fold key={name} title={`${label} (score)`} state={ruleText(rule)} flag={warning && "unreliable"}>
              <p class="aside">{about}</p>
              <Range label={`${label} score`} rule={rule} onEdit={onEdit} />
            </Fold>
          );
        })}
      </div>
    </Section>
  );
}
