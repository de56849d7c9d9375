import { anyUnpack } from "@bufbuild/protobuf/wkt";
import { type Map as MapInfo, type OperationMetadata, OperationMetadataSchema } from "@moodloop/client";
import { useEffect, useRef } from "preact/hooks";
import { api } from "../api";
import { type Loaded, useLoad } from "../ui/use-load";
import { usePolling } from "../ui/use-polling";
import type { Raster } from "./rasters";

export interface LiveMap {
  map: MapInfo;
  overview?: Raster;
  /** Of the work on the map that is under way. */
  work?: OperationMetadata;
  /** Why that work failed. */
  failure?: string;
}

const BUSY_POLL_MS = 300;

/** Follows a catalog's map as designs come and go. */
export function useMap(catalog: string): Loaded<LiveMap> {
  const last = useRef<LiveMap>();
  const isAsking = useRef(false);
  const loaded = useLoad(async () => {
    isAsking.current = true;
    try {
      last.current = await load(catalog, last.current);
      return last.current;
    } finally {
      isAsking.current = false;
    }
  }, [catalog]);
  // Asking again drops the answer that is on its way, so a slow one would never arrive.
  usePolling(() => isAsking.current || loaded.reload());
  useEffect(() => {
    const timer = loaded.value?.work && setTimeout(loaded.reload, BUSY_POLL_MS);
    return () => clearTimeout(timer);
  }, [loaded.value]);
  return loaded;
}

async function load(catalog: string, known?: LiveMap): Promise<LiveMap> {
  const map = await api.maps.getMap({ catalog, knownRevision: known?.map.revision });
  const { operation, overview: png } = map;
  const image = png.length ? await createImageBitmap(new Blob([png.slice()])) : undefined;
  return {
    map,
    overview: image ? { image, level: map.overviewLevel } : known?.overview,
    work:
      operation?.metadata && !operation.done
        ? anyUnpack(operation.metadata, OperationMetadataSchema)
        : undefined,
    failure: operation?.result.case === "error" ? operation.result.value.message : undefined,
  };
}
