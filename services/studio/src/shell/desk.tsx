import { type Caller, type Catalog, Role } from "@moodloop/client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Briefs } from "../briefs/briefs";
import { BriefsPanel } from "../briefs/briefs-panel";
import { BrowseScreen } from "../catalogs/browse-screen";
import type { Library } from "../catalogs/library";
import { Actions } from "../designs/actions";
import { Comparing } from "../rounds/comparing";
import { actionsOf } from "../rounds/design-actions";
import { Guidance } from "../rounds/guidance";
import { LikesStrip } from "../rounds/likes-strip";
import { Play } from "../rounds/play";
import { PlayScreen } from "../rounds/play-screen";
import { SessionsPanel } from "../sessions/sessions-panel";
import { Chips } from "../steering/chips";
import { SteerPanel } from "../steering/steer-panel";
import { TastePanel } from "../taste/taste-panel";
import { Toast } from "../ui/toast";
import { useKeys } from "../ui/use-keys";
import { titleOf } from "../wording";
import { Bar } from "./bar";
import { Panel } from "./panel";

interface Props {
  caller: Caller;
  library: Library;
  catalog: Catalog;
  pickFolder?: () => void;
}

const TITLES = { Briefs: "Briefs", Steer: "Steer", Learned: "What it has learned", Sessions: "Sessions" };
type Tab = keyof typeof TITLES;

/** A session on one catalog, with the panels that work on it. */
export function Desk({ caller, library, catalog, pickFolder }: Props) {
  const play = useMemo(() => new Play(caller, catalog.name), []);
  const actions = useMemo(() => actionsOf(play), []);
  const briefs = useMemo(() => new Briefs(), []);
  const [tab, setTab] = useState<Tab>();
  const [browsedName, setBrowsed] = useState<string>();
  const browsed = library.catalogs.value?.find(({ name }) => name === browsedName);
  const stopBrowsing = () => setBrowsed(undefined);
  const [round, notice] = [play.round.value, play.notice.value];
  useEffect(() => void play.resume(), []);
  useEffect(() => void briefs.refresh(), [play.steering.value?.brief]);
  // A lock that is set while browsing shows in the round.
  useEffect(stopBrowsing, [round?.session, round?.etag]);
  const closePanel = () => setTab(undefined);
  useKeys({
    escape() {
      if (actions.preferred.value) actions.preferred.value = undefined;
      else if (tab) closePanel();
      else stopBrowsing();
    },
  });

  const browse = (
    <button
      type="button"
      class="button quiet"
      aria-expanded={Boolean(browsed)}
      disabled={!round}
      onClick={() => setBrowsed(browsed ? undefined : catalog.name)}
    >
      Browse
    </button>
  );
  const tabs = (Object.keys(TITLES) as Tab[]).map((name) => (
    <button
      key={name}
      type="button"
      class="button quiet"
      aria-expanded={name === tab}
      onClick={() => setTab(name === tab ? undefined : name)}
    >
      {name}
    </button>
  ));
  return (
    <Actions.Provider value={actions}>
      <Bar
        library={library}
        pickFolder={pickFolder}
        start={browse}
        browsing={browsed && { catalog: browsed, onPick: setBrowsed }}
        middle={
          browsed ? (
            <p class="guidance" role="status">
              <b>Browsing</b> Pick any catalog. Likes go to your {titleOf(catalog)} session.
            </p>
          ) : (
            <Guidance play={play} />
          )
        }
        end={tabs}
      />
      <div class="desk">
        <div class="desk-main">
          {browsed ? (
            <BrowseScreen
              key={browsed.name}
              catalog={browsed}
              leave={stopBrowsing}
              before={<LikesStrip marking={play.marking} />}
              after={
                <button type="button" class="button primary" onClick={stopBrowsing}>
                  Back to the round
                </button>
              }
            />
          ) : (
            <>
              <Chips play={play} briefs={briefs} />
              <PlayScreen play={play} pickFolder={pickFolder} leave={library.startOver} />
            </>
          )}
        </div>
        {tab && (
          <Panel key={tab} title={TITLES[tab]} onClose={closePanel}>
            {tab === "Briefs" && (
              <BriefsPanel
                play={play}
                briefs={briefs}
                library={library}
                canUpload={caller.role >= Role.DESIGNER}
                onStarted={closePanel}
              />
            )}
            {tab === "Steer" && <SteerPanel play={play} catalogs={library.catalogs.value ?? []} />}
            {tab === "Learned" && <TastePanel play={play} />}
            {tab === "Sessions" && <SessionsPanel play={play} briefs={briefs} />}
          </Panel>
        )}
      </div>
      <Comparing preferred={actions.preferred} />
      {notice && (
        <Toast
          notice={notice}
          onDismiss={() => {
            play.notice.value = undefined;
          }}
        />
      )}
    </Actions.Provider>
  );
}
