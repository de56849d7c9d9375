/** Reads and edits a list of limits, with one for each attribute or scorer. */

import { labelOf } from "../wording";
import type { Rule } from "./changes";
import { scorerLabel, scoreText } from "./scorer-names";

export type Subject = Rule["subject"];
export type Edit = (rules: Rule[]) => Rule[];

export function ruleOn(rules: Rule[], subject: Subject): Rule {
  return rules.find((rule) => isOn(rule, subject)) ?? { subject, anyOf: [] };
}

export function without(subject: Subject): Edit {
  return (rules) => rules.filter((rule) => !isOn(rule, subject));
}

/** A limit that no longer rules anything out goes. */
export function revised(subject: Subject, revise: (rule: Rule) => Partial<Rule>): Edit {
  return (rules) => {
    const old = ruleOn(rules, subject);
    const { anyOf, min, max } = { ...old, ...revise(old) };
    const others = without(subject)(rules);
    return anyOf.length || min !== undefined || max !== undefined
      ? [...others, { subject, anyOf, min, max }]
      : others;
  };
}

export function valueText({ kind }: Rule["anyOf"][number]): string {
  if (kind.case === "boolValue") return kind.value ? "yes" : "no";
  return String(kind.value);
}

export function subjectLabel({ case: kind, value = "" }: Subject, catalog: string): string {
  return kind === "scorer" ? scorerLabel(value, catalog) : labelOf(value);
}

export function ruleText({ subject, anyOf, min, max }: Rule): string {
  const text = (end: number) => (subject.case === "scorer" ? scoreText(subject.value, end) : String(end));
  const parts = anyOf.map(valueText);
  if (min !== undefined && max !== undefined) parts.push(`${text(min)} to ${text(max)}`);
  else if (min !== undefined) parts.push(`at least ${text(min)}`);
  else if (max !== undefined) parts.push(`at most ${text(max)}`);
  return parts.join(", ");
}

function isOn({ subject }: Rule, wanted: Subject): boolean {
  return subject.case === wanted.case && subject.value?.toLowerCase() === wanted.value?.toLowerCase();
}
