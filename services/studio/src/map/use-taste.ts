import type { Map as MapInfo, MapPlace, MapShading } from "@moodloop/client";
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { api } from "../api";
import { explained, notice } from "../ui/notices";
import { useLoad } from "../ui/use-load";
import { type Shade, shadeOf } from "./rasters";

export interface Taste {
  isOn: boolean;
  toggle(): void;
  /** Missing while it is off or on its way. */
  shown?: { shading: MapShading; shade?: Shade; likes: MapPlace[] };
}

/** It stays on between visits to the map, which is how a person watches their taste move. */
const isOn = signal(false);

const SENDING_MS = 600;

/** `marks` changes when the person marks a design here, which the session learns a moment later. */
export function useTaste({ catalog, revision }: MapInfo, session?: string, marks?: string): Taste {
  const wanted = isOn.value ? session : undefined;
  const { value, error, reload } = useLoad(async () => wanted && load(catalog, wanted), [wanted, revision]);
  useEffect(() => {
    const timer = marks ? setTimeout(reload, SENDING_MS) : undefined;
    return () => clearTimeout(timer);
  }, [marks]);
  useEffect(() => {
    if (!error) return;
    notice.value = { text: explained(error) };
    isOn.value = false;
  }, [error]);
  const toggle = () => {
    isOn.value = !isOn.value;
  };
  return { isOn: isOn.value, toggle, shown: (wanted && value) || undefined };
}

async function load(catalog: string, session: string): Promise<Taste["shown"]> {
  const [shading, liked] = await Promise.all([
    api.maps.shadeMap({ catalog, session }),
    api.preference.listLikes({ session, pageSize: 200 }),
  ]);
  const designs = liked.designs.map(({ name }) => name).filter((name) => name.startsWith(`${catalog}/`));
  const { places } = await api.maps.locateDesigns({ catalog, designs });
  return { shading, shade: liked.designs.length ? shadeOf(shading) : undefined, likes: places };
}
