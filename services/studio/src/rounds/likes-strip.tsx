import "./likes-strip.css";
import type { Design } from "@moodloop/client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Picture } from "../designs/picture";
import { Viewer } from "../designs/viewer";
import { Icon } from "../ui/icon";
import { counted } from "../wording";

/** Shows every like so far, newest first. `unsent` are those of the open round. */
export function LikesStrip({ sent, unsent }: { sent: Design[]; unsent: Design[] }) {
  const likes = [...sent, ...unsent].reverse();
  const list = useRef<HTMLUListElement>(null);
  const [viewed, setViewed] = useState<number>();
  useLayoutEffect(() => list.current?.scrollTo(0, 0), [likes.length]);
  return (
    <section class="likes" aria-label="Likes so far">
      <span class={likes.length ? "likes-count some" : "likes-count"}>
        <Icon name="heart" />
        {likes.length ? counted(likes.length, "like") : "Your likes gather here"}
      </span>
      <ul ref={list}>
        {likes.map((design, place) => (
          <li key={design.name} class={place < unsent.length ? "unsent" : undefined}>
            <button
              type="button"
              aria-label={design.title}
              title={design.title}
              tabIndex={place ? -1 : 0}
              onClick={() => setViewed(place)}
            >
              <Picture design={design} size="small" lazy />
            </button>
          </li>
        ))}
      </ul>
      {viewed !== undefined && (
        <Viewer
          items={likes.map((design) => ({ design }))}
          place={viewed}
          onMove={setViewed}
          onClose={() => setViewed(undefined)}
        />
      )}
    </section>
  );
}
