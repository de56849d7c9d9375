/** A curator's changes. Each can be undone from its toast. */

import type { Connection, Design } from "@moodloop/client";
import { signal } from "@preact/signals";
import { api } from "../api";
import { attempt, notice } from "../ui/notices";

export type Said = Pick<Connection, "caption" | "banned">;
type Pair = Pick<Connection, "first" | "second">;

/** Counts the changes, so that searches and paths are asked for again. */
export const curated = signal(0);
/** What was withheld or let back in here, which is newer than the designs on the screen. */
const verdicts = signal<Record<string, boolean>>({});

export function isWithheld({ name, withheld }: Design): boolean {
  return verdicts.value[name] ?? withheld;
}

export function withhold(design: { name: string; title: string }, withheld: boolean): Promise<void> {
  return attempt(async () => {
    await api.connections.setWithheld({ design: design.name, withheld });
    verdicts.value = { ...verdicts.peek(), [design.name]: withheld };
    const state = withheld ? "out of searches, paths and the map, and hidden from visitors" : "back in";
    announce(`${design.title} is ${state}.`, () => withhold(design, !withheld));
  });
}

/** Puts `said` in place of `before`. Either is missing for a hop that is left to moodloop. */
export function connect({ first, second }: Pair, said?: Said, before?: Said): Promise<void> {
  return attempt(async () => {
    if (said)
      await api.connections.setConnection({
        connection: { first, second, caption: said.caption, banned: said.banned },
      });
    else await api.connections.deleteConnection({ first, second });
    const done = said?.banned
      ? "Banned. No path takes this hop."
      : "Pinned. Paths go out of their way for this hop.";
    announce(said ? done : "This hop is left to moodloop again.", () =>
      connect({ first, second }, before, said),
    );
  });
}

function announce(text: string, undo: () => void): void {
  curated.value++;
  notice.value = { text, isFleeting: true, action: { label: "Undo", run: undo } };
}
