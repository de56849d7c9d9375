import type { Design } from "@moodloop/client";
import { useEffect } from "preact/hooks";
import { DeletedCatalog, Vacancy } from "../catalogs/vacancy";
import { Grid } from "../designs/grid";
import { Failure } from "../ui/failure";
import { Loading } from "../ui/loading";
import { Message } from "../ui/message";
import { Toast } from "../ui/toast";
import { counted } from "../wording";
import type { Play } from "./play";
import { RoundView } from "./round-view";

interface Props {
  play: Play;
  pickFolder?: () => void;
  leave: () => void;
}

const ENDINGS = {
  "session deleted": ["This session has been deleted", "The catalog is still here."],
  finished: ["This session is finished", "It keeps its likes, and takes no more rounds."],
  full: ["This session is full", "It has shown as many designs as one session can."],
} as const;

export function PlayScreen(props: Props) {
  const { play } = props;
  useEffect(() => void play.resume(), [play]);
  const notice = play.notice.value;
  return (
    <>
      <Scene {...props} />
      {notice && (
        <Toast
          notice={notice}
          onDismiss={() => {
            play.notice.value = undefined;
          }}
        />
      )}
    </>
  );
}

function Scene({ play, pickFolder, leave }: Props) {
  const [round, ending, failure] = [play.round.value, play.ending.value, play.failure.value];
  if (ending === "catalog deleted") return <DeletedCatalog leave={leave} />;
  if (ending) return <Over play={play} title={ENDINGS[ending][0]} text={ENDINGS[ending][1]} />;
  if (!round) return failure ? <Failure error={failure} retry={play.resume} /> : <Loading />;
  if (round.items.length > 0) return <RoundView play={play} round={round} />;
  if (round.number === 1)
    return <Vacancy title="No designs here yet" pickFolder={pickFolder} lookAgain={play.resume} />;
  if (round.likes.length > 0) return <AllLikes play={play} likes={round.likes} />;
  return (
    <Over
      play={play}
      title="You have seen every design"
      text="Start again, or pick another catalog at the top."
    />
  );
}

function Over({ play, title, text }: { play: Play; title: string; text: string }) {
  return (
    <Message title={title}>
      <p>{text}</p>
      <Restart play={play} />
    </Message>
  );
}

function AllLikes({ play, likes }: { play: Play; likes: Design[] }) {
  return (
    <>
      <main class="stage">
        <Grid label="Your likes" items={likes.map((design) => ({ design }))} />
      </main>
      <footer class="dock">
        <p class="dock-note">
          <b>You have seen every design</b> and kept {counted(likes.length, "like")}. Start again, or pick
          another catalog.
        </p>
        <Restart play={play} />
      </footer>
    </>
  );
}

function Restart({ play }: { play: Play }) {
  // It takes the place of the button for the next round, and must not get the rest of a double click.
  return (
    <button
      type="button"
      class="button primary"
      onClick={({ detail: clicks }) => clicks > 1 || play.restart()}
    >
      Start a new session
    </button>
  );
}
