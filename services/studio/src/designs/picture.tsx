import "./picture.css";
import type { Design } from "@moodloop/client";
import { useState } from "preact/hooks";
import { MATTED } from "./backdrop";
import { knownBackdrop, learnBackdrop } from "./preloading";

interface Props {
  design: Design;
  size: "small" | "medium" | "large";
  lazy?: boolean;
  /** A picture made from the design, to show in its frame. */
  url?: string;
}

/** Shows a design whole, in a box of any shape. The element around it gives it its name. */
export function Picture({ design, size, lazy, url = design.image?.[`${size}Url`] }: Props) {
  const [outcome, setOutcome] = useState<{ url?: string; failed?: boolean }>({});
  const { color, inset } = knownBackdrop(design) ?? MATTED;
  return (
    <span class={`picture ${size}`} style={{ backgroundColor: color, "--inset": `${100 * inset}%` }}>
      {outcome.url === url && outcome.failed ? (
        <span class="picture-missing">{size === "small" ? "" : "This image did not load"}</span>
      ) : (
        <img
          key={url}
          alt=""
          crossOrigin="anonymous"
          loading={lazy ? "lazy" : "eager"}
          decoding="sync"
          draggable={false}
          src={url}
          onLoad={({ currentTarget }) => {
            learnBackdrop(design, currentTarget);
            setOutcome({ url });
          }}
          onError={() => setOutcome({ url, failed: true })}
        />
      )}
    </span>
  );
}
