/** Asks for the paths that the address describes. */

import { FindPathRequest_Method as Method, type Path } from "@moodloop/client";
import { api } from "../api";
import { unpackNames } from "../designs/names";
import { limitsFrom, weightsFrom } from "../search/query";
import type { Params } from "../shell/route";

export const RANDOM = "random";
export const LONGEST = 100;
export const EXTENSION = 4;
const FAN = 3;
export const METHODS: Record<string, Method> = { linear: Method.LINEAR, shortest: Method.SHORTEST };

export function newSeed(): string {
  return String(crypto.getRandomValues(new Uint16Array(1))[0]);
}

export function lengthOf(params: Params): number {
  return whole(params.length) || 8;
}

export function optionsOf({ by, limits, seed, taste, method }: Params, session?: string) {
  return {
    by: weightsFrom(by),
    limits: limitsFrom(limits),
    seed: whole(seed),
    session: taste && !method ? session : "",
  };
}

export async function findPaths(catalog: string, params: Params, session?: string): Promise<Path[]> {
  const [first, last, via] = [params.from, params.to, params.via].map((id) => unpackNames(catalog, id)[0]);
  const [length, options] = [lengthOf(params), optionsOf(params, session)];
  if (params.fan && first) {
    const request = { first, count: FAN, length: Math.min(length, Math.floor(LONGEST / FAN)), options };
    return (await api.connections.fanOut(request)).paths;
  }
  let path = await api.connections.findPath({
    catalog,
    first,
    last,
    length,
    options,
    middle:
      params.via === RANDOM
        ? { case: "randomVia", value: true }
        : via
          ? { case: "via", value: via }
          : undefined,
    method: METHODS[params.method ?? ""],
    dimensions: params.method === "linear" ? whole(params.dimensions) : 0,
    neighbors: params.method === "shortest" ? whole(params.neighbors) : 0,
  });
  // In the same steps as they were asked for, so that each leaves the ones before it as they were.
  for (let left = whole(params.more); left > 0; left--)
    path = await api.connections.extendPath({
      designs: path.designs.map(({ name }) => name),
      count: EXTENSION,
      options,
    });
  return [path];
}

/** Anyone can edit an address. */
function whole(text?: string): number {
  return Math.min(Math.max(0, Math.round(Number(text)) || 0), 2 ** 31 - 1);
}
