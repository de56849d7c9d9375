/** Loads what a frame asks for, a few at a time and in the order asked, and cancels what it no longer does. */

export interface Limits<T> {
  atOnce: number;
  /** The cost of all that is kept. What was asked for longest ago goes first. */
  budget: number;
  costOf(value: T): number;
  release?(value: T): void;
}

type Load<T> = (signal: AbortSignal) => Promise<T>;

const RETRY_MS = 4000;

export class Loader<T> {
  private readonly kept = new Map<string, { value: T; frame: number }>();
  private readonly running = new Map<string, AbortController>();
  private readonly failed = new Set<string>();
  private wanted = new Map<string, Load<T>>();
  private missing = new Map<string, Load<T>>();
  private frame = 0;
  private cost = 0;

  constructor(
    private readonly limits: Limits<T>,
    private readonly onChange: () => void,
  ) {}

  /** Returns it if it is here. Given `load`, it is fetched if not. */
  get(key: string, load?: Load<T>): T | undefined {
    const found = this.kept.get(key);
    if (found) found.frame = this.frame;
    else if (load && !this.failed.has(key)) this.missing.set(key, load);
    return found?.value;
  }

  /** Ends a frame, and returns whether it had all that can be had. */
  commit(): boolean {
    [this.wanted, this.missing] = [this.missing, new Map()];
    for (const [key, controller] of this.running) if (!this.wanted.has(key)) controller.abort();
    if (this.cost > this.limits.budget) this.trim(0.8 * this.limits.budget);
    this.frame++;
    this.startMore();
    return this.wanted.size === 0;
  }

  close(): void {
    this.commit();
    this.trim(0);
  }

  private startMore(): void {
    for (const [key, load] of this.wanted) {
      if (this.running.size >= this.limits.atOnce) return;
      if (!this.running.has(key) && !this.kept.has(key) && !this.failed.has(key)) void this.run(key, load);
    }
  }

  private async run(key: string, load: Load<T>): Promise<void> {
    const controller = new AbortController();
    this.running.set(key, controller);
    try {
      const value = await load(controller.signal);
      this.kept.set(key, { value, frame: this.frame });
      this.cost += this.limits.costOf(value);
    } catch {
      if (!controller.signal.aborted) {
        this.failed.add(key);
        setTimeout(() => this.failed.delete(key) && this.onChange(), RETRY_MS);
      }
    }
    this.running.delete(key);
    this.startMore();
    this.onChange();
  }

  private trim(cost: number): void {
    for (const [key, { value, frame }] of [...this.kept].sort(([, a], [, b]) => a.frame - b.frame)) {
      if (this.cost <= cost || frame === this.frame) return;
      this.kept.delete(key);
      this.cost -= this.limits.costOf(value);
      this.limits.release?.(value);
    }
  }
}
