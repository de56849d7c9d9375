/** A search, as the address holds it. */

import { create, fromJsonString, SteeringSchema, toJsonString } from "@moodloop/client";
import { api } from "../api";
import type { Item } from "../designs/item";
import { type Params, route, step } from "../shell/route";
import type { Rule } from "../steering/changes";
import type { Edit } from "../steering/rules";

export const NO_QUERY = { words: "", colors: "", like: "", image: "", by: "", limits: "" };

export function listFrom(joined = ""): string[] {
  return joined.split(",").filter(Boolean);
}

/** Reads "shape", or a mix such as "look:1,color:0.5". */
export function weightsFrom(by?: string): Record<string, number> {
  const pairs = listFrom(by).map((part) => part.split(":"));
  return Object.fromEntries(pairs.map(([aspect, weight = 1]) => [aspect, Number(weight)]));
}

export function limitsFrom(json = "{}"): Rule[] {
  try {
    return fromJsonString(SteeringSchema, json).limits;
  } catch {
    return [];
  }
}

export function editLimits(edit: Edit): void {
  const limits = edit(limitsFrom(route.peek().limits));
  step({ limits: limits.length ? toJsonString(SteeringSchema, create(SteeringSchema, { limits })) : "" });
}

export function isSearch({ words, colors, like, image, limits }: Params): boolean {
  return Boolean(words || colors || like || image || limits);
}

/** Returns a page of the matches, or of the whole catalog if nothing is asked for. */
export async function pageOf(
  catalog: string,
  query: Params,
  pageSize: number,
  pageToken = "",
): Promise<{ items: Item[]; nextPageToken: string; notes?: string[] }> {
  if (!isSearch(query)) {
    const { designs, nextPageToken } = await api.catalogs.listDesigns({
      parent: catalog,
      pageSize,
      pageToken,
    });
    return { items: designs.map((design) => ({ design })), nextPageToken };
  }
  const { words, like, image } = query;
  const { matches, nextPageToken, notes } = await api.connections.searchDesigns({
    catalog,
    example: like ? { case: "design", value: like } : image ? { case: "sha256", value: image } : undefined,
    by: like || image ? weightsFrom(query.by) : {},
    colors: listFrom(query.colors),
    words,
    limits: limitsFrom(query.limits),
    pageSize,
    pageToken,
  });
  const items = matches.flatMap(({ design, nearDuplicate }) =>
    design ? { design, tag: nearDuplicate ? "Near-duplicate" : undefined } : [],
  );
  return { items, nextPageToken, notes };
}
