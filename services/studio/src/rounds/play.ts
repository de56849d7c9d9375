import {
  type Caller,
  type Design,
  isOutage,
  listAll,
  messageOf,
  type Round,
  reasonOf,
} from "@moodloop/client";
import { batch, computed, signal } from "@preact/signals";
import { api } from "../api";
import { GRID_SIZE } from "../designs/grid";
import type { Item, Liking } from "../designs/item";
import { preload } from "../designs/preloading";
import { recall, remember, storageKey } from "../storage";
import type { Notice } from "../ui/toast";
import { Sessions } from "./sessions";

export interface OpenRound {
  session: string;
  number: number;
  items: Item[];
  isLast: boolean;
  /** The likes of earlier rounds, oldest first. */
  likes: Design[];
}

export type Ending = "catalog deleted" | "session deleted" | "finished" | "full";

const ENDINGS: Record<string, Ending> = {
  CATALOG_NOT_FOUND: "catalog deleted",
  SESSION_NOT_FOUND: "session deleted",
  SESSION_FINISHED: "finished",
  SESSION_FULL: "full",
};
const OUT_OF_STEP: Record<string, string> = {
  STALE_ROUND: "That round was already answered, perhaps in another tab. This is the newest one.",
  NO_OPEN_ROUND: "That round has changed. Have another look before you go on.",
  NOT_IN_ROUND: "A design that you liked has been deleted. Have another look before you go on.",
};
/** A round can arrive between the two halves of a double click. */
const SETTLING_MS = 500;

/** One person's rounds on one catalog. */
export class Play implements Liking {
  readonly round = signal<OpenRound | undefined>(undefined);
  /** The likes not yet sent, in the order that they were given. */
  readonly picked = signal<string[]>([]);
  readonly ending = signal<Ending | undefined>(undefined);
  /** Why there is no round to show. */
  readonly failure = signal<unknown>(undefined);
  readonly notice = signal<Notice | undefined>(undefined);
  private readonly working = signal(false);
  private readonly settling = signal(false);
  /** The server has this round's feedback, so its likes can no longer change. */
  private readonly answered = signal(false);
  readonly isLocked = computed(() => this.working.value || this.answered.value);
  readonly canAdvance = computed(() => !this.working.value && !this.settling.value);
  private readonly sessions: Sessions;
  private settlingTimer?: number;

  constructor(
    caller: Caller,
    private readonly catalog: string,
  ) {
    this.sessions = new Sessions(caller, catalog);
  }

  isLiked(design: Design): boolean {
    return this.picked.value.includes(design.name);
  }

  toggle(design: Design): void {
    const round = this.round.value;
    if (!round || this.isLocked.value) return;
    const others = this.picked.value.filter((name) => name !== design.name);
    this.picked.value = this.isLiked(design) ? others : [...others, design.name];
    this.settling.value = false;
    this.notice.value = undefined;
    remember(pickedKey(round.session), this.picked.value.join("\n"));
  }

  resume = (): Promise<void> =>
    this.attempt(this.resume, async () =>
      this.show(this.round.value?.session ?? (await this.sessions.resume())),
    );

  advance = async (): Promise<void> => {
    const round = this.round.value;
    if (!round?.items.length || this.ending.value || !this.canAdvance.value) return;
    await this.attempt(this.advance, async () => {
      const text = this.answered.value ? undefined : await this.answer(round);
      await this.show(round.session);
      if (text) this.notice.value = { text };
    });
  };

  restart = (): Promise<void> =>
    this.attempt(this.restart, async () => {
      const last = this.ending.value ? undefined : this.round.value;
      const hadLikes = last && last.likes.length + this.picked.value.length > 0;
      await this.show(await this.sessions.start());
      if (!hadLikes) return;
      const run = (): Promise<void> => this.attempt(run, () => this.show(this.sessions.keep(last.session)));
      this.notice.value = { text: "This is a new session.", action: { label: "Back to the last one", run } };
    });

  /** Sends the likes, and returns what to tell the person if the session had moved on without them. */
  private async answer({ session, number }: OpenRound): Promise<string | undefined> {
    try {
      await api.preference.sendFeedback({ session, round: number, feedback: { liked: this.picked.value } });
      this.answered.value = true;
      return undefined;
    } catch (error) {
      const text = OUT_OF_STEP[reasonOf(error)];
      if (!text) throw error;
      return text;
    }
  }

  private async show(session: string): Promise<void> {
    const proposed = await api.preference.proposeDesigns({ session, count: GRID_SIZE });
    const [likes] = await Promise.all([
      listAll(
        (page) => api.preference.listLikes({ session, ...page }),
        (page) => page.designs,
      ),
      preload(proposed.proposals.flatMap(({ design }) => design ?? [])),
    ]);
    const items = itemsOf(proposed, likes);
    const last = this.round.value;
    const isSameRound = last?.session === session && last.number === proposed.number;
    const kept = isSameRound ? this.picked.value : recall(pickedKey(session)).split("\n");
    // A session never repeats a design, so this also drops the likes of rounds that are over.
    const picked = kept.filter((name) => items.some(({ design }) => design.name === name));
    remember(pickedKey(session), picked.join("\n"));
    batch(() => {
      this.round.value = {
        session,
        number: proposed.number,
        items,
        likes,
        isLast: proposed.remaining === 0n,
      };
      this.picked.value = picked;
      this.answered.value = false;
      this.ending.value = undefined;
      this.failure.value = undefined;
      this.settling.value = true;
    });
    clearTimeout(this.settlingTimer);
    this.settlingTimer = setTimeout(() => {
      this.settling.value = false;
    }, SETTLING_MS);
  }

  private async attempt(retry: () => void, work: () => Promise<void>): Promise<void> {
    if (this.working.value) return;
    this.working.value = true;
    this.notice.value = undefined;
    try {
      await work();
    } catch (error) {
      await this.report(error, retry);
    } finally {
      this.working.value = false;
    }
  }

  private async report(error: unknown, run: () => void): Promise<void> {
    const ending = ENDINGS[reasonOf(error)];
    if (ending === "session deleted") {
      // A deleted catalog takes its sessions along, and then a new session is no way out.
      const cause = await api.catalogs.getCatalog({ name: this.catalog }).then(() => "", reasonOf);
      this.ending.value = ENDINGS[cause] ?? ending;
    } else if (ending) {
      this.ending.value = ending;
    } else if (this.round.value) {
      const text = isOutage(error)
        ? "moodloop is not answering. Check that it is running. Your likes are kept."
        : messageOf(error);
      this.notice.value = { text, action: { label: "Try again", run } };
    } else {
      this.failure.value = error;
    }
  }
}

function itemsOf(round: Round, likes: Design[]): Item[] {
  return round.proposals.flatMap(({ design, reason, like }) =>
    design ? { design, reason, because: likes.find(({ name }) => name === like) } : [],
  );
}

function pickedKey(session: string): string {
  return storageKey(session, "picked");
}
