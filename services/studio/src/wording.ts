import type { Catalog } from "@moodloop/client";

export function counted(count: number | bigint, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function titleOf(catalog: Catalog): string {
  return catalog.title || catalog.name.replace("catalogs/", "");
}
