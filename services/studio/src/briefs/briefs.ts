import { type Brief, listAll } from "@moodloop/client";
import { signal } from "@preact/signals";
import { api } from "../api";

/** The briefs that the caller can see, newest first. */
export class Briefs {
  readonly all = signal<Brief[] | undefined>(undefined);
  readonly error = signal<unknown>(undefined);

  refresh = async (): Promise<void> => {
    try {
      this.all.value = await listAll(
        (page) => api.briefs.listBriefs(page),
        (page) => page.briefs,
      );
      this.error.value = undefined;
    } catch (error) {
      this.error.value = error;
    }
  };

  async delete(name: string): Promise<void> {
    await api.briefs.deleteBrief({ name }).then(this.refresh, (error) => {
      this.error.value = error;
    });
  }
}

export function titleOfBrief({ title, text }: Brief): string {
  return title.trim() || text.trim().slice(0, 80) || "Untitled brief";
}
