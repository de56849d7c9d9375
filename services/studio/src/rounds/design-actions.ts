import type { Design } from "@moodloop/client";
import { signal } from "@preact/signals";
import type { DesignActions } from "../designs/actions";
import { go } from "../shell/route";
import { BLANK, type Draft, split, withMark } from "./draft";
import type { Play } from "./play";

/** Marks on the open round's designs wait for its end, and all others are sent at once. */
export function actionsOf(play: Play): DesignActions {
  const { marking } = play;
  const preferred = signal<Design | undefined>(undefined);
  const leads: DesignActions["leads"] = ({ name }, lead) => play.steering.value?.[lead] === name;

  function revise(draft: Draft): void {
    if (play.isLocked.value) return;
    marking.write(draft);
    play.noteActivity();
  }

  return {
    preferred,
    leads,
    markOf: ({ name }) => marking.markOf(name),

    mark({ name }, mark) {
      if (marking.inRound(name) && !marking.sentMarkOf(name)) {
        revise(withMark(marking.draft.value, name, mark));
        return;
      }
      if (marking.draft.value.marks[name]) revise(withMark(marking.draft.value, name));
      void play.rate(withMark(BLANK, name, mark), mark ? [] : [name]);
    },

    preferOver({ name: worse }) {
      const better = preferred.value?.name;
      preferred.value = undefined;
      if (!better || better === worse) return;
      if (marking.inRound(better) && marking.inRound(worse)) {
        const { marks, rather } = marking.draft.value;
        const others = rather.filter(
          (pair) => ![pair.better, pair.worse].every((side) => side === better || side === worse),
        );
        revise({ marks, rather: [...others, { better, worse }] });
      } else {
        void play.rate(
          { ...BLANK, rather: [{ better, worse }] },
          [],
          "Noted: the first rather than the second.",
        );
      }
    },

    standingOf({ name }) {
      const { rather } = marking.draft.value;
      if (rather.some(({ better }) => better === name)) return "better";
      return rather.some(({ worse }) => worse === name) ? "worse" : undefined;
    },

    forgetComparisons({ name }) {
      const draft = marking.draft.value;
      revise({ ...draft, rather: split(draft, (other) => other !== name)[0].rather });
    },

    toggleLead(design, lead) {
      go("explore");
      void play.steer({ [lead]: leads(design, lead) ? "" : design.name });
    },
  };
}
