/** The feedback that a session has on the server, apart from the closing of rounds. */

import { type Design, listAll, reasonOf } from "@moodloop/client";
import { api } from "../api";
import type { Mark } from "../designs/actions";
import { BLANK, type Draft, isBlank, toFeedback } from "./draft";

export interface Like {
  design: Design;
  mark: Mark;
}

/** Returns them oldest first. */
export function likesOf(session: string): Promise<Like[]> {
  return listAll(
    (page) => api.preference.listLikes({ session, ...page }),
    ({ designs, shapeOnly, colorOnly }) =>
      designs.map((design): Like => {
        if (shapeOnly.includes(design.name)) return { design, mark: "shapeOnly" };
        return { design, mark: colorOnly.includes(design.name) ? "colorOnly" : "liked" };
      }),
  );
}

/** A design that has been deleted does not cost the others their marks. */
export async function rate(session: string, draft: Draft): Promise<void> {
  if (isBlank(draft)) return;
  try {
    await api.preference.rateDesigns({ session, feedback: toFeedback(draft) });
  } catch (error) {
    if (reasonOf(error) !== "DESIGN_NOT_FOUND") throw error;
    const singles: Draft[] = [
      ...Object.entries(draft.marks).map(([design, mark]) => ({ ...BLANK, marks: { [design]: mark } })),
      ...draft.rather.map((pair) => ({ ...BLANK, rather: [pair] })),
    ];
    if (singles.length > 1) for (const single of singles) await rate(session, single);
  }
}
