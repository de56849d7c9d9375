import "./map.css";
import { type Catalog, newRequestId, Role, reasonOf } from "@moodloop/client";
import { useRole } from "../access/role";
import { api } from "../api";
import { Vacancy } from "../catalogs/vacancy";
import type { DesignActions } from "../designs/actions";
import { Failure } from "../ui/failure";
import { Loading } from "../ui/loading";
import { Message } from "../ui/message";
import { attempt } from "../ui/notices";
import { counted } from "../wording";
import { MapView } from "./map-view";
import { useMap } from "./use-map";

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

export function MapScreen(props: MapScreenProps) {
  const catalog = props.catalog.name;
  const { value: live, error, reload } = useMap(catalog);
  const layOut = async () => {
    await api.maps.layOutMap({ catalog, requestId: newRequestId() });
    return void reload();
  };
  const onLayOut = useRole() >= Role.DESIGNER ? () => attempt(layOut) : undefined;

  // A map that is on the screen outlasts an outage, and catches up afterward.
  const isShown = live !== undefined && live.map.designCount > 0 && reasonOf(error) !== "CATALOG_NOT_FOUND";
  if (isShown) return <MapView key={live.map.layout} {...props} live={live} onLayOut={onLayOut} />;
  if (error) return <Failure error={error} retry={reload} />;
  if (!live) return <Loading />;
  const { map, work, failure } = live;
  if (!map.waitingCount) return <Vacancy title="Nothing to map yet" lookAgain={reload} />;
  return (
    <Message title={failure ? "The map could not be laid out" : "Laying out the map"}>
      <p role="status">
        {failure
          ? `${failure} moodloop will try again shortly.`
          : work?.waitingFor ||
            `Placing ${counted(map.waitingCount, "design")} so that those alike in look, color and shape lie together. This happens once.`}
      </p>
      {!failure && (
        <progress
          class="map-progress"
          aria-label="Laying out the map"
          value={Number(work?.completed ?? 0)}
          max={Number(work?.total || 1)}
        />
      )}
      {onLayOut && (failure || work?.waitingFor) && (
        <button type="button" class="button" onClick={onLayOut}>
          Lay it out now
        </button>
      )}
    </Message>
  );
}
