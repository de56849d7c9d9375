import { useState } from "preact/hooks";
import { type Loaded, useLoad } from "./use-load";

interface Page<Item> {
  items: Item[];
  nextPageToken: string;
}

/** Loads a list that grows by a page with each `more`, which is missing at its end. New inputs start it again. */
export function usePages<Item>(
  load: (pageToken: string) => Promise<Page<Item>>,
  inputs: unknown[],
): Loaded<Item[]> & { more?: () => void } {
  const key = JSON.stringify(inputs);
  const [asked, setAsked] = useState<Page<Item> & { key: string }>();
  const before = asked?.key === key ? asked : undefined;
  const { value, error, reload } = useLoad(async () => {
    const { items, nextPageToken } = await load(before?.nextPageToken ?? "");
    return { items: [...(before?.items ?? []), ...items], nextPageToken, key };
  }, [key, before]);
  const shown = error && value?.key !== key ? undefined : value;
  return {
    value: shown?.items,
    error,
    reload,
    more: shown?.nextPageToken ? () => setAsked(value) : undefined,
  };
}
