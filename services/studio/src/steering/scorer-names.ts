import { figure, labelOf, percent } from "../wording";

/** Whether it scores from 0 to 1, as novelty and a brief's fit do. */
export function isShare(scorer: string): boolean {
  return !scorer.startsWith("scorers/");
}

/** `catalog` is the one whose novelty goes without saying. */
export function scorerLabel(scorer: string, catalog: string): string {
  const [kind, id = ""] = scorer.split("/");
  if (kind === "briefs") return "Fit to the brief";
  if (kind === "scorers") return labelOf(id);
  return scorer === `${catalog}/novelty` ? "Novelty" : `Novelty against ${id}`;
}

export function scoreText(scorer: string, score: number): string {
  return isShare(scorer) ? percent(score) : figure(score);
}
