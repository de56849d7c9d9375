import type { Hop, Path } from "@moodloop/client";
import { Grid } from "../designs/grid";
import type { Item } from "../designs/item";
import { Icon } from "../ui/icon";
import { capitalized } from "../wording";

interface Props {
  paths: Path[];
  busy: boolean;
  /** Missing for a role that cannot curate. */
  onCurate?: (pair: [string, string]) => void;
}

/** Under each design is what it shares with the one before. Several paths get a row each. */
export function PathGrid({ paths, busy, onCurate }: Props) {
  const items = paths.flatMap(({ designs, hops, colors }) =>
    designs.map((design, place): Item => {
      const [before, hop] = [designs[place - 1], hops[place - 1]];
      const curate = before && onCurate && (() => onCurate([before.name, design.name]));
      return {
        design,
        reason: hop?.caption,
        because: before,
        foot: <Step hop={hop} color={colors[place]} onClick={curate} />,
      };
    }),
  );
  const shape =
    paths.length > 1
      ? { rows: paths.length, columns: Math.max(...paths.map(({ designs }) => designs.length)) }
      : undefined;
  return (
    <main class="stage path">
      <Grid label={shape ? "Paths" : "Path"} items={items} busy={busy} shape={shape} />
    </main>
  );
}

function Step({ hop, color, onClick }: { hop?: Hop; color?: string; onClick?: () => void }) {
  const words = hop ? (
    <>
      <Icon name={hop.curated ? "pin" : "onward"} />
      <span class="row-text">
        {hop.curated && <b>Curated </b>}
        {capitalized(hop.caption)}
      </span>
    </>
  ) : (
    "Start"
  );
  const kind = hop?.curated ? "hop curated" : "hop";
  return (
    <div class={hop ? "step" : "step first"}>
      {color && <i style={{ background: color }} />}
      {onClick ? (
        <button
          type="button"
          class={kind}
          title={`${hop?.caption}\nChoose to pin or ban this hop`}
          onClick={onClick}
        >
          {words}
        </button>
      ) : (
        <p class={kind}>{words}</p>
      )}
    </div>
  );
}
