/** The marks on an open round, which the browser keeps until they are sent. */

import type { Feedback } from "@moodloop/client";
import type { Mark } from "../designs/actions";
import { recall, remember, storageKey } from "../storage";

export interface Draft {
  /** By design, in the order that they were given. */
  marks: Record<string, Mark>;
  rather: { better: string; worse: string }[];
}

export const BLANK: Draft = { marks: {}, rather: [] };
const MARKS: Mark[] = ["liked", "disliked", "shapeOnly", "colorOnly"];

export function isBlank({ marks, rather }: Draft): boolean {
  return Object.keys(marks).length + rather.length === 0;
}

export function withMark(draft: Draft, design: string, mark?: Mark): Draft {
  const { [design]: _, ...others } = draft.marks;
  return { ...draft, marks: mark ? { ...others, [design]: mark } : others };
}

/** Returns the part whose designs all pass the test, and the rest. */
export function split({ marks, rather }: Draft, test: (design: string) => boolean): [Draft, Draft] {
  const part = (passes: boolean) => ({
    marks: Object.fromEntries(Object.entries(marks).filter(([design]) => test(design) === passes)),
    rather: rather.filter(({ better, worse }) => (test(better) && test(worse)) === passes),
  });
  return [part(true), part(false)];
}

export function toFeedback({ marks, rather }: Draft) {
  const having = (mark: Mark) => Object.keys(marks).filter((design) => marks[design] === mark);
  return { ...Object.fromEntries(MARKS.map((mark) => [mark, having(mark)])), rather };
}

export function fromFeedback(feedback?: Feedback): Draft {
  if (!feedback) return BLANK;
  return {
    marks: Object.fromEntries(MARKS.flatMap((mark) => feedback[mark].map((design) => [design, mark]))),
    rather: feedback.rather.map(({ better, worse }) => ({ better, worse })),
  };
}

export function saveDraft(session: string, round: number, draft: Draft): void {
  remember(storageKey(session, "draft"), isBlank(draft) ? "" : JSON.stringify({ round, draft }));
}

export function savedDraft(session: string, round: number): Draft {
  const saved = JSON.parse(recall(storageKey(session, "draft")) || "{}");
  return saved.round === round ? saved.draft : BLANK;
}
