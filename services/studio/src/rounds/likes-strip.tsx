import "./likes-strip.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Thumbs } from "../designs/thumbs";
import { Icon } from "../ui/icon";
import { counted } from "../wording";
import type { Marking } from "./marking";

/** Shows every like so far, newest first. */
export function LikesStrip({ marking }: { marking: Marking }) {
  const likes = marking.allLikes.value.toReversed();
  const strip = useRef<HTMLElement>(null);
  useLayoutEffect(() => strip.current?.querySelector("ul")?.scrollTo(0, 0), [likes.length]);
  return (
    <section ref={strip} class="likes" aria-label="Likes so far">
      <span class={likes.length ? "likes-count some" : "likes-count"}>
        <Icon name="heart" />
        {likes.length ? counted(likes.length, "like") : "Your likes gather here"}
      </span>
      <Thumbs designs={likes} fresh={marking.unsentLikes.value.length} />
    </section>
  );
}
