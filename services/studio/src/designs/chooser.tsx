import "./chooser.css";
import type { Catalog, Design } from "@moodloop/client";
import { useRef, useState } from "preact/hooks";
import type { Library } from "../catalogs/library";
import { CatalogPicker } from "../catalogs/picker";
import { pageOf } from "../search/query";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { More } from "../ui/more";
import { usePages } from "../ui/use-pages";
import { catalogOf } from "./names";
import { Picture } from "./picture";

interface Props {
  title: string;
  catalog: Catalog;
  /** With it, the design can come from any catalog. */
  library?: Library;
  /** They come first, oldest last. */
  likes?: Design[];
  onChoose: (design: Design) => void;
  onClose: () => void;
}

const PAGE_SIZE = 48;

/** Asks for one design. */
export function Chooser({ title, catalog: first, library, likes = [], onChoose, onClose }: Props) {
  const [catalog, setCatalog] = useState(first);
  const [words, setWords] = useState("");
  const pages = usePages(
    (pageToken) => pageOf(catalog.name, { words }, PAGE_SIZE, pageToken),
    [catalog.name, words],
  );
  const liked = likes.filter(({ name }) => !words && catalogOf(name) === catalog.name).toReversed();
  const listed = pages.value?.map(({ design }) => design) ?? [];
  const designs = [...liked, ...listed.filter(({ name }) => !liked.some((like) => like.name === name))];
  const list = useRef<HTMLUListElement>(null);
  const [focused, setFocused] = useState(0);
  const tabStop = focused < designs.length ? focused : 0;

  function onKeyDown(event: KeyboardEvent): void {
    const isInField = event.target instanceof HTMLInputElement && event.key !== "ArrowDown";
    if (!list.current || isInField || event.target instanceof HTMLSelectElement) return;
    const columns = getComputedStyle(list.current).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    const isInside = list.current.contains(document.activeElement);
    list.current.querySelectorAll("button")[isInside ? tabStop + step : tabStop]?.focus();
  }

  return (
    <Dialog kind="chooser" label={title} onDismiss={onClose} onKeyDown={onKeyDown}>
      <header>
        <h2>{title}</h2>
        <input
          class="entry"
          aria-label="Search"
          placeholder={catalog.text ? "Search with words" : "Search by color"}
          enterkeyhint="search"
          maxLength={1000}
          onChange={({ currentTarget }) => setWords(currentTarget.value.trim())}
        />
        {library && (
          <CatalogPicker
            label="From the catalog"
            library={library}
            current={catalog}
            onPick={(name) => setCatalog(library.named(name) ?? catalog)}
          />
        )}
        <button type="button" class="button quiet round" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      <div class="chooser-body">
        <ul ref={list}>
          {designs.map((design, place) => (
            <li key={design.name}>
              <button
                type="button"
                aria-label={design.title}
                title={design.title}
                tabIndex={place === tabStop ? 0 : -1}
                onFocus={() => setFocused(place)}
                onClick={() => {
                  onClose();
                  onChoose(design);
                }}
              >
                <Picture design={design} size="small" lazy />
                {place < liked.length && <Icon name="heart" />}
              </button>
            </li>
          ))}
        </ul>
        {pages.value?.length === 0 && <p class="aside">This catalog has no designs yet.</p>}
        <More list={pages} />
      </div>
    </Dialog>
  );
}
