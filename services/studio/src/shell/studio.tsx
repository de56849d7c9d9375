import "./studio.css";
import { type Caller, Role } from "@moodloop/client";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { BrowseScreen } from "../catalogs/browse-screen";
import { Library } from "../catalogs/library";
import { CatalogPicker } from "../catalogs/picker";
import { Vacancy } from "../catalogs/vacancy";
import { Intake } from "../ingest/intake";
import { Guidance } from "../rounds/guidance";
import { Play } from "../rounds/play";
import { PlayScreen } from "../rounds/play-screen";
import { Failure } from "../ui/failure";
import { Icon } from "../ui/icon";
import { Loading } from "../ui/loading";
import { useWindowEvent } from "../ui/use-window-event";
import { Wordmark } from "../ui/wordmark";

/** The frame around every screen, which offers only what the caller's role can do. */
export function Studio({ caller }: { caller: Caller }) {
  const library = useMemo(() => new Library(caller), []);
  useEffect(() => void library.refresh(), [library]);
  useWindowEvent("focus", library.refresh);
  // Left alone, the browser would leave the studio to show a dropped file.
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => event.preventDefault());

  const catalog = library.current.value;
  const play = useMemo(
    () => (catalog && caller.role >= Role.VISITOR ? new Play(caller, catalog.name) : undefined),
    [catalog?.name, library.visit.value],
  );
  const folderInput = useRef<HTMLInputElement>(null);
  const pickFolder = caller.role >= Role.DESIGNER ? () => folderInput.current?.click() : undefined;

  function screen() {
    if (play) return <PlayScreen play={play} pickFolder={pickFolder} leave={library.startOver} />;
    if (catalog) return <BrowseScreen key={catalog.name} catalog={catalog} leave={library.startOver} />;
    if (library.error.value) return <Failure error={library.error.value} retry={library.refresh} />;
    if (!library.catalogs.value) return <Loading />;
    const title = pickFolder ? "Start with a folder of images" : "No catalogs yet";
    return <Vacancy title={title} pickFolder={pickFolder} lookAgain={library.refresh} />;
  }

  return (
    <>
      <header class="bar">
        <div class="bar-start">
          <Wordmark />
          {catalog && <CatalogPicker library={library} current={catalog} />}
        </div>
        {play && <Guidance play={play} />}
        <div class="bar-end">
          {pickFolder && (
            <button type="button" class="button quiet" onClick={pickFolder}>
              <Icon name="folder" /> <span>Add a folder</span>
            </button>
          )}
          {play && (
            <button
              type="button"
              class="button quiet"
              onClick={({ detail: clicks }) => clicks > 1 || play.restart()}
            >
              <Icon name="restart" /> <span>New session</span>
            </button>
          )}
        </div>
      </header>
      {screen()}
      {pickFolder && <Intake input={folderInput} library={library} />}
    </>
  );
}
