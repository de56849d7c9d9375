/** What can be done with any design apart from a session: mostly, taking it to another tool. */

import { type Design, Role } from "@moodloop/client";
import { go, lastParams } from "../shell/route";
import type { IconName } from "../ui/icon";
import { attempt } from "../ui/notices";
import { download } from "./download";
import { catalogOf, packNames } from "./names";

export interface Errand {
  label: string;
  icon: IconName;
  /** The lowest that is offered it. */
  role: Role;
  run(design: Design): void;
}

export const ERRANDS: Errand[] = [
  {
    label: "Find similar",
    icon: "search",
    role: Role.READ_ONLY,
    run: ({ name }) => go("browse", { catalog: catalogOf(name), like: name }),
  },
  pathEnd("Path from here", "from", "to"),
  pathEnd("Path to here", "to", "from"),
  {
    label: "Show on the map",
    icon: "map",
    role: Role.READ_ONLY,
    run: ({ name }) => go("map", { catalog: catalogOf(name), at: packNames([name]) }),
  },
  {
    label: "Restyle",
    icon: "brush",
    role: Role.DESIGNER,
    run: ({ name }) => go("restyle", { ...lastParams("restyle"), design: name }),
  },
  {
    label: "Download",
    icon: "download",
    role: Role.READ_ONLY,
    run: (design) => attempt(() => download(design)),
  },
];

/** The other end stays, so that two designs met in different places make a path. */
function pathEnd(label: string, end: "from" | "to", otherEnd: "from" | "to"): Errand {
  return {
    label,
    icon: end,
    role: Role.READ_ONLY,
    run({ name }) {
      const [last, id] = [lastParams("paths", catalogOf(name)), packNames([name])];
      go("paths", { ...last, [end]: id, [otherEnd]: last[otherEnd] === id ? "" : last[otherEnd], via: "" });
    },
  };
}
