/** What can be done with a design, wherever it is shown. */

import type { Design } from "@moodloop/client";
import type { Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { IconName } from "../ui/icon";

export type Mark = "liked" | "disliked" | "shapeOnly" | "colorOnly";
export type Lead = "colorOf" | "shapeOf" | "moreLike";

export interface DesignActions {
  markOf(design: Design): Mark | undefined;
  /** Without a mark, it takes back the one that the design has. */
  mark(design: Design, mark?: Mark): void;
  /** The design that waits for a second one to be preferred to. */
  preferred: Signal<Design | undefined>;
  preferOver(worse: Design): void;
  /** Its side in a comparison that is not yet sent. */
  standingOf(design: Design): "better" | "worse" | undefined;
  forgetComparisons(design: Design): void;
  leads(design: Design, lead: Lead): boolean;
  toggleLead(design: Design, lead: Lead): void;
}

export interface Action {
  label: string;
  icon: IconName;
  key?: string;
  /** Whether what follows happens outside the large view. */
  leaves?: boolean;
  isOn(actions: DesignActions, design: Design): boolean;
  run(actions: DesignActions, design: Design): void;
}

/** Empty for a role that cannot play. */
export const Actions = createContext<DesignActions | undefined>(undefined);
export const useActions = () => useContext(Actions);

export const MARK_ICONS: Record<Mark, IconName> = {
  liked: "heart",
  disliked: "dislike",
  shapeOnly: "shape",
  colorOnly: "color",
};

export const ANSWERS: Action[] = [
  marking("liked", "Like"),
  marking("disliked", "Dislike", "D"),
  marking("shapeOnly", "Its shape only", "S"),
  marking("colorOnly", "Its color only", "C"),
  {
    label: "This rather than…",
    icon: "rather",
    key: "R",
    leaves: true,
    isOn: (actions, design) => actions.standingOf(design) === "better",
    run(actions, design) {
      if (actions.standingOf(design) === "better") actions.forgetComparisons(design);
      else actions.preferred.value = design;
    },
  },
];

export const LEADS: Action[] = [
  leading("moreLike", "More like this", "similar"),
  leading("shapeOf", "Lock its shape", "lock"),
  leading("colorOf", "Lock its color", "lock"),
];

export function isLike(mark?: Mark): boolean {
  return mark !== undefined && mark !== "disliked";
}

/** Runs the action that has this key, and returns it. */
export function pressKey(key: string, actions: DesignActions, design: Design): Action | undefined {
  const action = ANSWERS.find((answer) => answer.key === key.toUpperCase());
  action?.run(actions, design);
  return action;
}

function marking(mark: Mark, label: string, key?: string): Action {
  const isOn: Action["isOn"] = (actions, design) => actions.markOf(design) === mark;
  return {
    label,
    key,
    icon: MARK_ICONS[mark],
    isOn,
    run: (actions, design) => actions.mark(design, isOn(actions, design) ? undefined : mark),
  };
}

function leading(lead: Lead, label: string, icon: IconName): Action {
  return {
    label,
    icon,
    leaves: true,
    isOn: (actions, design) => actions.leads(design, lead),
    run: (actions, design) => actions.toggleLead(design, lead),
  };
}
