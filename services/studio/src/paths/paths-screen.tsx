import "./paths.css";
import { Role } from "@moodloop/client";
import { useEffect, useState } from "preact/hooks";
import { useRole } from "../access/role";
import { CuratePanel } from "../curation/curate-panel";
import { curated } from "../curation/curating";
import { HopDialog } from "../curation/hop-dialog";
import { Chooser } from "../designs/chooser";
import { packNames } from "../designs/names";
import { preload } from "../designs/preloading";
import { Terms } from "../search/terms";
import { Panel } from "../shell/panel";
import { adjust, route, step } from "../shell/route";
import type { ToolProps } from "../shell/tools";
import { usePanels } from "../shell/use-panels";
import { Workspace } from "../shell/workspace";
import { Failure } from "../ui/failure";
import { Loading } from "../ui/loading";
import { Message } from "../ui/message";
import { useLoad } from "../ui/use-load";
import { Controls, type Stop } from "./controls";
import { findPaths } from "./finding";
import { Kiosk } from "./kiosk";
import { OptionChips } from "./option-chips";
import { OptionsPanel } from "./options-panel";
import { PathDock, Surprise } from "./path-dock";
import { PathGrid } from "./path-grid";

const QUESTIONS = {
  from: "Where does the path start?",
  to: "Where does it end?",
  via: "What does it go through?",
};

export function PathsScreen(props: ToolProps) {
  return route.value.kiosk ? (
    <Kiosk catalog={props.catalog.name} session={props.play?.round.value?.session} />
  ) : (
    <Paths {...props} />
  );
}

function Paths({ catalog, play }: ToolProps) {
  const params = route.value;
  const canCurate = useRole() >= Role.DESIGNER;
  const { open, close, buttons } = usePanels(canCurate ? ["Options", "Curate"] : ["Options"]);
  const [choosing, setChoosing] = useState<Stop>();
  const [hop, setHop] = useState<[string, string]>();
  const session = params.taste && play?.round.value?.session;
  const isAsked = Boolean(params.from || params.to || params.seed);
  const { value, error, reload } = useLoad(async () => {
    if (!isAsked) return undefined;
    const paths = await findPaths(catalog.name, params, session);
    await preload(paths.flatMap(({ designs }) => designs));
    return { paths, params };
  }, [params, session, curated.value]);
  const found = isAsked && !error ? value : undefined;
  const names = found?.paths[0]?.designs.map(({ name }) => name) ?? [];

  // An end that was picked at random stays while the other settings change.
  useEffect(() => {
    if (found?.params !== params || params.fan || params.more || (params.from && params.to)) return;
    adjust({ from: packNames(names.slice(0, 1)), to: packNames(names.slice(-1)) });
  }, [found]);

  function screen() {
    if (!isAsked)
      return (
        <Message title="See one design turn into another">
          <p>
            Choose where to start and end, and a path leads there through the catalog, one small step at a
            time.
          </p>
          <div class="pills">
            <button type="button" class="button primary" onClick={() => setChoosing("from")}>
              Choose a start
            </button>
            <Surprise />
          </div>
        </Message>
      );
    if (error)
      return <Failure error={error} retry={reload} title="There is no such path" wayOut={<Surprise />} />;
    if (!found) return <Loading />;
    return (
      <PathGrid
        paths={found.paths}
        busy={found.params !== params}
        onCurate={canCurate ? setHop : undefined}
      />
    );
  }

  const [first, last] = [names[0], names.at(-1)];
  const panel = open && (
    <Panel key={open} title={open} onClose={close}>
      {open === "Options" ? (
        <OptionsPanel
          catalog={catalog.name}
          hasSession={Boolean(play)}
          onChooseMiddle={() => setChoosing("via")}
        />
      ) : (
        <CuratePanel
          catalog={catalog.name}
          ends={first && last ? [first, last] : undefined}
          onEdit={setHop}
        />
      )}
    </Panel>
  );
  const toolbar = (
    <>
      <Controls catalog={catalog.name} onChoose={setChoosing} />
      <div class="toolbar-end">{buttons}</div>
    </>
  );
  return (
    <Workspace toolbar={toolbar} panel={panel}>
      <Terms catalog={catalog.name}>
        <OptionChips catalog={catalog.name} />
      </Terms>
      {screen()}
      <PathDock catalog={catalog.name} play={play} names={names} />
      {choosing && (
        <Chooser
          title={QUESTIONS[choosing]}
          catalog={catalog}
          likes={play?.marking.allLikes.value}
          onChoose={({ name }) =>
            step({ [choosing]: packNames([name]), more: "", fan: choosing === "from" ? params.fan : "" })
          }
          onClose={() => setChoosing(undefined)}
        />
      )}
      {hop && <HopDialog first={hop[0]} second={hop[1]} onClose={() => setHop(undefined)} />}
    </Workspace>
  );
}
