import { type Catalog, isOutage, Role } from "@moodloop/client";
import { useRole } from "../access/role";
import { api } from "../api";
import type { Library } from "../catalogs/library";
import { attempt, explained } from "../ui/notices";
import { useLoad } from "../ui/use-load";
import { usePolling } from "../ui/use-polling";

interface Props {
  catalog: Catalog;
  library: Library;
}

/** Switches a catalog's `text` aspect, and says how far it has come. */
export function WordsSwitch({ catalog: { name, text }, library }: Props) {
  // Until words work, a search is refused with how many designs are done.
  const {
    value: isReady,
    error,
    reload,
  } = useLoad(
    async () =>
      text && Boolean(await api.connections.searchDesigns({ catalog: name, words: "design", pageSize: 1 })),
    [text],
  );
  usePolling(reload, Boolean(text) && isOutage(error));
  const toggle = () =>
    attempt(async () => {
      await api.catalogs.updateCatalog({ catalog: { name, text: !text }, updateMask: { paths: ["text"] } });
      await library.refresh();
    });
  const canSwitch = useRole() >= Role.DESIGNER;

  function state(): string {
    if (!text)
      return `This catalog knows only the names of colors. ${canSwitch ? "Switch" : "Ask a designer to switch"} words on to search for “tall and slim”, or anything else. The first time, moodloop downloads a network for it.`;
    if (error) return explained(error);
    return isReady ? "Any words work in this catalog’s searches and briefs." : "Getting ready for words.";
  }

  return (
    <>
      <p class="aside" role="status">
        {state()}
      </p>
      {text && (error ? isOutage(error) : !isReady) && <div class="spinner" />}
      {canSwitch && (
        <button type="button" class={text ? "button small" : "button small primary"} onClick={toggle}>
          Switch words {text ? "off" : "on"}
        </button>
      )}
    </>
  );
}
