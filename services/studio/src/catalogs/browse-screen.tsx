import { reasonOf } from "@moodloop/client";
import { useState } from "preact/hooks";
import { api } from "../api";
import { GRID_SIZE, Grid } from "../designs/grid";
import { preload } from "../designs/preloading";
import { LikesStrip } from "../rounds/likes-strip";
import type { ToolProps } from "../shell/tools";
import { Failure } from "../ui/failure";
import { Icon } from "../ui/icon";
import { Loading } from "../ui/loading";
import { useLoad } from "../ui/use-load";
import { counted } from "../wording";
import { DeletedCatalog, Vacancy } from "./vacancy";

export function BrowseScreen({ catalog, library, play }: ToolProps) {
  const [trail, setTrail] = useState<string[]>([]);
  const page = useLoad(async () => {
    const request = { parent: catalog.name, pageSize: GRID_SIZE, pageToken: trail.at(-1) };
    const { designs, nextPageToken } = await api.catalogs.listDesigns(request);
    await preload(designs);
    return { designs, nextPageToken, trail };
  }, [trail]);

  if (reasonOf(page.error) === "CATALOG_NOT_FOUND") return <DeletedCatalog leave={library.startOver} />;
  if (page.error) return <Failure error={page.error} retry={page.reload} />;
  if (!page.value) return <Loading />;
  const { designs, nextPageToken, trail: shown } = page.value;
  if (designs.length + shown.length === 0)
    return <Vacancy title="No designs here yet" lookAgain={page.reload} />;
  return (
    <>
      <main class="stage">
        <Grid label={`Page ${shown.length + 1}`} items={designs.map((design) => ({ design }))} />
      </main>
      <footer class="dock">
        {play ? (
          <LikesStrip marking={play.marking} />
        ) : (
          <p class="dock-note">{counted(catalog.designCount, "design")}. This link is for looking only.</p>
        )}
        <button
          type="button"
          class="button"
          disabled={shown.length === 0}
          onClick={() => setTrail(shown.slice(0, -1))}
        >
          <Icon name="left" /> Previous
        </button>
        <button
          type="button"
          class="button"
          disabled={!nextPageToken}
          onClick={() => setTrail([...shown, nextPageToken])}
        >
          Next <Icon name="right" />
        </button>
      </footer>
    </>
  );
}
