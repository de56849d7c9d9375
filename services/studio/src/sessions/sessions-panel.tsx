import "../ui/cards.css";
import { listAll, messageOf } from "@moodloop/client";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import type { Briefs } from "../briefs/briefs";
import type { Play } from "../rounds/play";
import { Icon } from "../ui/icon";
import { useLoad } from "../ui/use-load";
import { SessionCard } from "./session-card";

const AT_A_TIME = 10;

export function SessionsPanel({ play, briefs }: { play: Play; briefs: Briefs }) {
  const [shown, setShown] = useState(AT_A_TIME);
  const {
    value: listed,
    error,
    reload,
  } = useLoad(
    () =>
      listAll(
        (page) => api.preference.listSessions({ catalog: play.catalog, ...page }),
        (page) => page.sessions,
      ),
    [play.session.value],
  );
  // Until the list is read again, a deleted session's card would ask for its likes.
  const [deleted, setDeleted] = useState<string>();
  useEffect(() => setDeleted(undefined), [listed]);
  const sessions = listed?.filter(({ name }) => name !== deleted) ?? [];

  function remove(name: string): void {
    setDeleted(name);
    void play.delete(name).then(reload);
  }

  return (
    <>
      <button type="button" class="button" onClick={({ detail: clicks }) => clicks > 1 || play.restart()}>
        <Icon name="plus" /> New session
      </button>
      {Boolean(error) && <p class="problem">{messageOf(error)}</p>}
      <ul class="cards">
        {sessions.slice(0, shown).map((session) => (
          <SessionCard
            key={session.name}
            play={play}
            session={session}
            brief={briefs.all.value?.find(({ name }) => name === session.steering?.brief)}
            onDelete={() => remove(session.name)}
          />
        ))}
      </ul>
      {sessions.length > shown && (
        <button type="button" class="button quiet" onClick={() => setShown(shown + AT_A_TIME)}>
          Show older ones
        </button>
      )}
    </>
  );
}
