import type { Catalog } from "@moodloop/client";
import type { DesignActions } from "../designs/actions";
import { Message } from "../ui/message";

export interface MapScreenProps {
  catalog: Catalog;
  /** The open session's name. Missing for a role that cannot play. */
  session?: string;
  /** The names of a path's designs, in order. Empty if there is none to draw. */
  path: string[];
  /** The name of a design to go to. */
  focus?: string;
  /** The session's marks. `DesignMenu` and `Viewer` offer every action on a design, given only the design. */
  actions?: DesignActions;
}

export function MapScreen({ catalog }: MapScreenProps) {
  return (
    <Message title="The map">
      <p>{catalog.name} has no map yet.</p>
    </Message>
  );
}
