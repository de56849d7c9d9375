/** A curator's changes. Each can be undone from its toast. */

import { type Connection, listAll } from "@moodloop/client";
import { signal } from "@preact/signals";
import { api } from "../api";
import { attempt, notice } from "../ui/notices";

export type Said = Pick<Connection, "caption" | "banned">;
type Pair = Pick<Connection, "first" | "second">;

/** Counts the changes, so that searches and paths are asked for again. */
export const curated = signal(0);
/** The names of the withheld designs, in the catalogs that have been looked at. */
export const withheld = signal<ReadonlySet<string>>(new Set());

export async function learnWithheld(catalog: string): Promise<void> {
  const names = await listAll(
    (page) => api.connections.listWithheld({ catalog, ...page }),
    ({ designs }) => designs.map(({ name }) => name),
  );
  const elsewhere = [...withheld.peek()].filter((name) => !name.startsWith(`${catalog}/`));
  withheld.value = new Set([...elsewhere, ...names]);
}

export function withhold(design: { name: string; title: string }, isWithheld: boolean): Promise<void> {
  return attempt(async () => {
    await api.connections.setWithheld({ design: design.name, withheld: isWithheld });
    const others = [...withheld.peek()].filter((name) => name !== design.name);
    withheld.value = new Set(isWithheld ? [...others, design.name] : others);
    const text = `${design.title} is ${isWithheld ? "out of" : "back in"} searches, paths and the map.`;
    announce(text, () => withhold(design, !isWithheld));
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
