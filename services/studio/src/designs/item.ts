import type { Design } from "@moodloop/client";

/** A design as some screen shows it. */
export interface Item {
  design: Design;
  reason?: string;
  /** The liked design that the reason speaks of. */
  because?: Design;
}

/** Offered wherever designs can be liked. */
export interface Liking {
  isLiked(design: Design): boolean;
  toggle(design: Design): void;
}
