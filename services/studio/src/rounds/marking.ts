import type { Design } from "@moodloop/client";
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { api } from "../api";
import { isLike, type Mark } from "../designs/actions";
import { BLANK, type Draft, isBlank, saveDraft } from "./draft";
import type { OpenRound } from "./open-round";
import { type Like, likesOf, rate } from "./ratings";

/** What a person has said about designs: the open round's draft, and what the server already has. */
export class Marking {
  readonly draft = signal(BLANK);
  readonly sent = signal<Like[]>([]);
  /** The server lists only likes, so dislikes show for as long as the page is open. */
  private readonly disliked = signal<Record<string, string[]>>({});
  readonly likes = computed(() => this.sent.value.map(({ design }) => design));
  readonly unsentLikes = computed(() =>
    Object.entries(this.draft.value.marks).flatMap(
      ([name, mark]) => (isLike(mark) && this.inRound(name)) || [],
    ),
  );
  readonly allLikes = computed(() => [
    ...this.likes.value.filter(({ name }) => !this.draft.value.marks[name]),
    ...this.unsentLikes.value,
  ]);

  constructor(private readonly round: ReadonlySignal<OpenRound | undefined>) {}

  inRound(name: string): Design | undefined {
    return this.round.value?.items.find(({ design }) => design.name === name)?.design;
  }

  markOf(name: string): Mark | undefined {
    return this.draft.value.marks[name] ?? this.sentMarkOf(name);
  }

  sentMarkOf(name: string): Mark | undefined {
    const like = this.sent.value.find(({ design }) => design.name === name);
    const disliked = this.disliked.value[this.round.value?.session ?? ""];
    return like?.mark ?? (disliked?.includes(name) ? "disliked" : undefined);
  }

  write(draft: Draft): void {
    const round = this.round.value;
    this.draft.value = draft;
    if (round) saveDraft(round.session, round.number, draft);
  }

  /** Gives and takes back feedback outside the round. */
  async send(session: string, given: Draft, cleared: string[] = []): Promise<void> {
    if (cleared.length) await api.preference.rateDesigns({ session, cleared });
    await rate(session, given);
    const likes = await likesOf(session);
    const before = (this.disliked.value[session] ?? []).filter((name) => !cleared.includes(name));
    const added = Object.keys(given.marks).filter((name) => given.marks[name] === "disliked");
    batch(() => {
      if (session === this.round.value?.session) this.sent.value = likes;
      this.disliked.value = { ...this.disliked.value, [session]: [...before, ...added] };
    });
  }

  /** Sends the draft without closing the round, whose designs are about to go. */
  async flush(): Promise<void> {
    const round = this.round.value;
    if (!round || isBlank(this.draft.value)) return;
    await this.send(round.session, this.draft.value);
    this.write(BLANK);
  }
}
