import { type Catalog, Role } from "@moodloop/client";
import { useRole } from "../access/role";
import { api } from "../api";
import type { Library } from "../catalogs/library";
import { attempt } from "../ui/notices";
import { usePolling } from "../ui/use-polling";
import { counted } from "../wording";

interface Props {
  catalog: Catalog;
  library: Library;
}

/** Switches a catalog's `text` aspect, and says how far it has come. */
export function WordsSwitch({ catalog, library }: Props) {
  const { name, text, wordsReady, textFailure, textDesignCount, designCount } = catalog;
  const isPreparing = Boolean(text) && !wordsReady && !textFailure;
  usePolling(library.refresh, isPreparing);
  const toggle = () =>
    attempt(async () => {
      await api.catalogs.updateCatalog({ catalog: { name, text: !text }, updateMask: { paths: ["text"] } });
      await library.refresh();
    });
  const canSwitch = useRole() >= Role.DESIGNER;

  function state(): string {
    if (!text)
      return `This catalog knows only colors and proportions. ${canSwitch ? "Switch" : "Ask a designer to switch"} words on to search for “frosted glass”, or anything else. The first time, moodloop downloads a network for it.`;
    if (wordsReady) return "Any words work in this catalog’s searches and briefs.";
    return (
      textFailure ||
      `Getting ready for words: ${textDesignCount.toLocaleString("en")} of ${counted(designCount, "design")}.`
    );
  }

  return (
    <>
      <p class="aside" role="status">
        {state()}
      </p>
      {isPreparing && <div class="spinner" />}
      {canSwitch && (
        <button type="button" class={text ? "button small" : "button small primary"} onClick={toggle}>
          Switch words {text ? "off" : "on"}
        </button>
      )}
    </>
  );
}
