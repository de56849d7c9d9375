import { reasonOf } from "@moodloop/client";
import { useState } from "preact/hooks";
import { DeletedCatalog, Vacancy } from "../catalogs/vacancy";
import { curated } from "../curation/curating";
import { GRID_SIZE, Grid } from "../designs/grid";
import { preload } from "../designs/preloading";
import { LikesStrip } from "../rounds/likes-strip";
import { type Params, step } from "../shell/route";
import type { ToolProps } from "../shell/tools";
import { Failure } from "../ui/failure";
import { Icon } from "../ui/icon";
import { Loading } from "../ui/loading";
import { Message } from "../ui/message";
import { useLoad } from "../ui/use-load";
import { counted, titleOf } from "../wording";
import { isSearch, NO_QUERY, pageOf } from "./query";
import { WordsSwitch } from "./words-switch";

const FIRST_PAGE: string[] = [];

export function Results({ catalog, library, play, pickFolder, query }: ToolProps & { query: Params }) {
  const [turned, setTurned] = useState({ query, trail: FIRST_PAGE });
  const trail = turned.query === query ? turned.trail : FIRST_PAGE;
  const page = useLoad(async () => {
    const found = await pageOf(catalog.name, query, GRID_SIZE, trail.at(-1));
    await preload(found.items.map(({ design }) => design));
    return { ...found, trail, query };
  }, [trail, query, catalog.text, catalog.wordsReady, curated.value]);

  const reason = reasonOf(page.error);
  const needsWords = ["TEXT_OFF", "TEXT_NOT_READY", "MODEL_DOWNLOADING"].includes(reason);
  const startOver = isSearch(query) && (
    <button type="button" class="button" onClick={() => step(NO_QUERY)}>
      Clear the search
    </button>
  );
  if (reason === "CATALOG_NOT_FOUND") return <DeletedCatalog leave={library.startOver} />;
  if (needsWords)
    return (
      <Message title="Search with any words">
        <WordsSwitch catalog={catalog} library={library} />
      </Message>
    );
  if (page.error) return <Failure error={page.error} retry={page.reload} wayOut={startOver} />;
  if (!page.value) return <Loading />;
  const { items, nextPageToken, notes = [], trail: shown, query: answered } = page.value;
  if (items.length + shown.length === 0)
    return isSearch(answered) ? (
      <Message title="Nothing matches">
        <p>Take a filter away above, or pick another catalog.</p>
        {startOver}
      </Message>
    ) : (
      <Vacancy title="No designs here yet" pickFolder={pickFolder} lookAgain={page.reload} />
    );
  const turn = (trail: string[]) => setTurned({ query, trail });
  const session = library.current.value;
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="aside search-note" role="status">
          {note.replace("`text`", "words")}
        </p>
      ))}
      <main class="stage">
        <Grid
          label={`${isSearch(answered) ? "Matches, page" : "Page"} ${shown.length + 1}`}
          items={items}
          busy={answered !== query}
        />
      </main>
      <footer class="dock">
        {play ? (
          <LikesStrip marking={play.marking} />
        ) : (
          <p class="dock-note">{counted(catalog.designCount, "design")}. This link is for looking only.</p>
        )}
        {play && session && session.name !== catalog.name && (
          <p class="aside">Likes go to your {titleOf(session)} session.</p>
        )}
        <button
          type="button"
          class="button"
          disabled={shown.length === 0}
          onClick={() => turn(shown.slice(0, -1))}
        >
          <Icon name="left" /> Previous
        </button>
        <button
          type="button"
          class="button"
          disabled={!nextPageToken || answered !== query}
          onClick={() => turn([...shown, nextPageToken])}
        >
          Next <Icon name="right" />
        </button>
      </footer>
    </>
  );
}
