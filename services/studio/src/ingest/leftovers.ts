/** Keeps a folder from which nothing went in from leaving an empty catalog behind. */

import { listAll } from "@moodloop/client";
import { api } from "../api";

/** In doubt the catalog counts as there, so that it is never deleted. */
export function isMissing(catalog: string): Promise<boolean> {
  return listAll(
    (page) => api.catalogs.listCatalogs(page),
    (page) => page.catalogs,
  ).then(
    (catalogs) => !catalogs.some(({ name }) => name === catalog),
    () => false,
  );
}

export async function deleteIfEmpty(name: string): Promise<void> {
  try {
    if ((await api.catalogs.getCatalog({ name })).designCount === 0n)
      await api.catalogs.deleteCatalog({ name });
  } catch {
    // What went wrong with the folder matters more than a catalog that could not be tidied away.
  }
}
