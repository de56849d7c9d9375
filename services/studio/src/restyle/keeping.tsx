import type { Design } from "@moodloop/client";
import { useState } from "preact/hooks";
import { isLike, useActions } from "../designs/actions";
import { DOWNLOAD, SAVE } from "../designs/errands";
import { DesignMenu } from "../designs/menu";
import { Viewer } from "../designs/viewer";
import { Icon } from "../ui/icon";

/** Ways to keep the picture on the easel. A stale one is about to be replaced. */
export function Keeping({ design, isStale }: { design: Design; isStale: boolean }) {
  const actions = useActions();
  const [anchor, setAnchor] = useState<Element>();
  const [isViewed, setViewed] = useState(false);
  const isLiked = isLike(actions?.markOf(design));
  const buttons = [
    { label: "Like", icon: "heart", run: () => actions?.mark(design, isLiked ? undefined : "liked") },
    SAVE,
    DOWNLOAD,
  ] as const;
  return (
    <>
      <fieldset class="keeping" aria-label="Keep it" disabled={isStale}>
        {buttons.map(({ label, icon, run }) => (
          <button
            key={label}
            type="button"
            class="button quiet round"
            aria-label={label}
            title={label}
            aria-pressed={icon === "heart" ? isLiked : undefined}
            onClick={() => run(design)}
          >
            <Icon name={icon} />
          </button>
        ))}
        <button
          type="button"
          class="button quiet round"
          aria-label="More"
          title="More"
          onClick={({ currentTarget }) => setAnchor(currentTarget)}
        >
          <Icon name="more" />
        </button>
      </fieldset>
      {anchor && (
        <DesignMenu
          design={design}
          anchor={anchor}
          onView={() => setViewed(true)}
          onClose={() => setAnchor(undefined)}
        />
      )}
      {isViewed && (
        <Viewer items={[{ design }]} place={0} onMove={() => {}} onClose={() => setViewed(false)} />
      )}
    </>
  );
}
