import type { BriefWord } from "@moodloop/client";

/** The words of a brief's prose that count. */
export function Words({ words, hasText }: { words: BriefWord[]; hasText: boolean }) {
  if (words.length === 0)
    return (
      <p class="aside words">
        {hasText
          ? "No color or proportion words so far. Try “deep blue”, “tall” or “no pink”."
          : "Its color and proportion words are used, and show here."}
      </p>
    );
  return (
    <ul class="pills words" aria-label="Understood words">
      {words.map(({ text, meaning, avoided }, place) => (
        <li key={place} class={avoided ? "pill avoided" : "pill"} title={meaning}>
          <i
            class={meaning.startsWith("#") ? "dot" : `proportion ${meaning}`}
            style={meaning.startsWith("#") ? { background: meaning } : {}}
          />
          {avoided ? `avoid ${text}` : text}
        </li>
      ))}
    </ul>
  );
}
