import type { Design } from "@moodloop/client";
import { api } from "../api";
import { SCRATCH } from "../catalogs/library";
import { Thumbs } from "../designs/thumbs";
import { useLoad } from "../ui/use-load";
import { paramsOfRecipe } from "./styling";

const LOOKED_AT = 60;

/** What has lately been made from a design, so that a good try is not lost to the next one. */
export function Recent({ original, latest }: { original: Design; latest?: Design }) {
  const { value } = useLoad(
    () => api.catalogs.listDesigns({ parent: SCRATCH, pageSize: LOOKED_AT }),
    [latest?.name],
  );
  const tries = value?.designs.filter((made) => paramsOfRecipe(made)?.design === original.name) ?? [];
  return (
    <section class="likes" aria-label="Recent tries">
      <Thumbs designs={tries} />
    </section>
  );
}
