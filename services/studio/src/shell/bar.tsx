import type { Catalog } from "@moodloop/client";
import type { ComponentChildren } from "preact";
import type { Library } from "../catalogs/library";
import { CatalogPicker } from "../catalogs/picker";
import { Wordmark } from "../ui/wordmark";

interface Props {
  library: Library;
  pickFolder?: () => void;
  /** While browsing, the picker changes what is browsed and leaves the session alone. */
  browsing?: { catalog: Catalog; onPick: (name: string) => void };
  start?: ComponentChildren;
  middle?: ComponentChildren;
  end?: ComponentChildren;
}

export function Bar({ library, pickFolder, browsing, start, middle, end }: Props) {
  const catalog = browsing?.catalog ?? library.current.value;
  return (
    <header class="bar">
      <div class="bar-start">
        <Wordmark />
        {catalog && (
          <CatalogPicker
            label="Catalog"
            library={library}
            current={catalog}
            onPick={browsing?.onPick ?? ((name) => library.open(name))}
          />
        )}
        {start}
      </div>
      {middle}
      <div class="bar-end">
        {end}
        {pickFolder && (
          <button type="button" class="button quiet" onClick={pickFolder}>
            Add a folder
          </button>
        )}
      </div>
    </header>
  );
}
