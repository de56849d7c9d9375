import "./kiosk.css";
import { type WanderStep, wander } from "@moodloop/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { unpackNames } from "../designs/names";
import { Picture } from "../designs/picture";
import { decode, learnBackdrop } from "../designs/preloading";
import { route, step } from "../shell/route";
import { Icon } from "../ui/icon";
import { Loading } from "../ui/loading";
import { Message } from "../ui/message";
import { explained } from "../ui/notices";
import { useKeys } from "../ui/use-keys";
import { usePolling } from "../ui/use-polling";
import { capitalized } from "../wording";
import { optionsOf } from "./finding";
import { useAwake } from "./use-awake";

const TRAIL = 8;

/** An endless walk that needs nobody: whatever stops it, it tries again. */
export function Kiosk({ catalog, session }: { catalog: string; session?: string }) {
  const params = route.value;
  const [steps, setSteps] = useState<WanderStep[]>([]);
  const [trouble, setTrouble] = useState<{ error: unknown; hasEnded?: boolean }>();
  const [isPaused, setPaused] = useState(false);
  const [failures, setFailures] = useState(0);
  const resumeToken = useRef("");
  const taste = params.taste && session;
  useAwake();

  useEffect(() => {
    if (isPaused) return;
    const hangUp = new AbortController();
    const request = {
      catalog,
      // The start can be what made it fail.
      first: failures ? "" : unpackNames(catalog, params.from)[0],
      seconds: Number(params.seconds) || undefined,
      options: { ...optionsOf(params, taste), seed: undefined },
      resumeToken: resumeToken.current,
    };
    async function follow(): Promise<void> {
      for await (const next of wander(api, request, {
        signal: hangUp.signal,
        onOutage: (error) => setTrouble({ error }),
      })) {
        const { design } = next;
        if (design)
          await decode(design.image?.largeUrl).then(
            (image) => learnBackdrop(design, image),
            () => {},
          );
        resumeToken.current = next.resumeToken;
        setSteps((old) => [...old.slice(1 - TRAIL), next]);
        setTrouble(undefined);
      }
    }
    follow().catch((error) => {
      resumeToken.current = "";
      if (request.first) setFailures(1);
      else setTrouble({ error, hasEnded: true });
    });
    return () => hangUp.abort();
  }, [isPaused, failures, taste]);
  usePolling(() => setFailures(failures + 1), Boolean(trouble?.hasEnded));

  const leave = () => step({ kiosk: "" });
  useKeys({ escape: leave, p: () => setPaused(!isPaused) });
  const now = steps.at(-1);
  const keyOf = ({ number, design }: WanderStep) => `${number} ${design?.name}`;
  return (
    <div class="kiosk">
      {now?.design ? (
        <main>
          <div class="kiosk-stage">
            {steps
              .slice(-2)
              .map((each) => each.design && <Picture key={keyOf(each)} design={each.design} size="large" />)}
          </div>
          <div class="kiosk-words" key={keyOf(now)}>
            <h1>{now.design.title}</h1>
            <p>
              {now.hop?.curated && <b>Curated </b>}
              {capitalized(now.hop?.caption ?? "")}
            </p>
          </div>
          <ul class="kiosk-trail">
            {steps.map((each) => (
              <li key={keyOf(each)}>{each.design && <Picture design={each.design} size="small" />}</li>
            ))}
          </ul>
        </main>
      ) : trouble ? (
        <Message title="The walk cannot begin yet">
          <p>{explained(trouble.error)} It begins by itself as soon as it can.</p>
        </Message>
      ) : (
        <Loading />
      )}
      <p class="kiosk-state" role="status">
        {isPaused
          ? "Paused"
          : now && trouble && (trouble.hasEnded ? explained(trouble.error) : "Reconnecting…")}
      </p>
      <div class="kiosk-controls">
        <button
          type="button"
          class="button round"
          aria-label={isPaused ? "Go on" : "Pause"}
          aria-keyshortcuts="P"
          onClick={() => setPaused(!isPaused)}
        >
          <Icon name={isPaused ? "play" : "pause"} />
        </button>
        <button type="button" class="button round" aria-label="Leave the kiosk" onClick={leave}>
          <Icon name="close" />
        </button>
      </div>
    </div>
  );
}
