import { type Brief, messageOf, newRequestId } from "@moodloop/client";
import { signal } from "@preact/signals";
import { api } from "../api";
import { maskOf, type Rule } from "../steering/changes";
import { addInspiration } from "./inspirations";

type Fields = Partial<
  Pick<Brief, "title" | "text" | "colors" | "swatchFile" | "inspirations" | "examples"> & { limits: Rule[] }
>;
type Typed = Pick<Fields, "title" | "text">;

const PAUSE_MS = 400;

/** Saves a brief as it is edited, because only the server can say which words it understands. */
export class Editing {
  /** Missing until a new brief's first change. */
  readonly brief = signal<Brief | undefined>(undefined);
  readonly problem = signal("");
  readonly uploading = signal(0);
  private unsaved: Typed = {};
  private timer?: number;
  private queue = Promise.resolve();
  private readonly uploads: Promise<void>[] = [];
  private readonly requestId = newRequestId();

  constructor(brief?: Brief) {
    this.brief.value = brief;
  }

  type(fields: Typed): void {
    this.unsaved = { ...this.unsaved, ...fields };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.saveTyped(), PAUSE_MS);
  }

  /** `change` gets the brief as it is when its turn comes. */
  save(change: (brief?: Brief) => Fields | Promise<Fields>): Promise<void> {
    this.problem.value = "";
    this.queue = this.queue
      .then(async () => {
        const old = this.brief.value;
        const fields = await change(old);
        this.brief.value = old
          ? await api.briefs.updateBrief({ brief: { name: old.name, ...fields }, updateMask: maskOf(fields) })
          : await api.briefs.createBrief({ brief: fields, requestId: this.requestId });
      })
      .catch((error) => {
        this.problem.value = messageOf(error);
      });
    return this.queue;
  }

  addSwatches(file: File): void {
    void this.save(async (brief) => ({
      colors: brief?.colors ?? [],
      swatchFile: new Uint8Array(await file.arrayBuffer()),
    }));
  }

  addImage(file: File): void {
    this.uploading.value++;
    const upload = addInspiration(file).then(
      (name) =>
        this.save((brief) => ({ inspirations: [...new Set([...(brief?.inspirations ?? []), name])] })),
      (error) => {
        this.problem.value = `${file.name}: ${messageOf(error).replace(`${file.name}: `, "")}`;
      },
    );
    this.uploads.push(upload.finally(() => this.uploading.value--));
  }

  /** Waits for everything under way, and returns whether all of it was saved. */
  async finish(): Promise<boolean> {
    clearTimeout(this.timer);
    this.problem.value = "";
    await Promise.all([...this.uploads, this.saveTyped(), this.queue]);
    return !this.problem.value;
  }

  private async saveTyped(): Promise<void> {
    const typed = this.unsaved;
    if (Object.keys(typed).length === 0) return;
    await this.save(() => typed);
    if (this.unsaved === typed && !this.problem.value) this.unsaved = {};
  }
}
