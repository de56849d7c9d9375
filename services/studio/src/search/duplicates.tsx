import { api } from "../api";
import { curated } from "../curation/curating";
import { Thumbs } from "../designs/thumbs";
import { Failure } from "../ui/failure";
import { Loading } from "../ui/loading";
import { Message } from "../ui/message";
import { More } from "../ui/more";
import { usePages } from "../ui/use-pages";
import { counted } from "../wording";

export function Duplicates({ catalog }: { catalog: string }) {
  const list = usePages(
    async (pageToken) => {
      const { groups, nextPageToken } = await api.connections.listNearDuplicates({
        catalog,
        pageSize: 24,
        pageToken,
      });
      return { items: groups, nextPageToken };
    },
    [catalog, curated.value],
  );
  if (!list.value) return list.error ? <Failure error={list.error} retry={list.reload} /> : <Loading />;
  if (list.value.length === 0)
    return (
      <Message title="No near-duplicates">
        <p>No photo is here twice, and no two look like photos of one product.</p>
      </Message>
    );
  return (
    <main class="duplicates">
      <p class="aside">
        Each group is one photo saved again, or photos of one product. Open a design to compare it with the
        others.
      </p>
      <div>
        {list.value.map(({ designs, designCount }) => (
          <section key={designs[0]?.name} aria-label={counted(designCount, "design")}>
            <Thumbs designs={designs} />
            {designCount > designs.length && <p class="aside">And {designCount - designs.length} more</p>}
          </section>
        ))}
      </div>
      <More list={list} />
    </main>
  );
}
