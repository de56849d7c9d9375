import type { Design } from "@moodloop/client";
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { api } from "../api";
import { Destination, typedCatalog } from "../catalogs/destination";
import type { Library } from "../catalogs/library";
import { go } from "../shell/route";
import { Dialog } from "../ui/dialog";
import { explained, notice } from "../ui/notices";

/** The made design that waits for a catalog to be saved in. */
export const saving = signal<Design | undefined>(undefined);

export function Saving({ library }: { library: Library }) {
  // It outlasts the dialog, since the next design mostly goes where the last one went.
  const [typed, setTyped] = useState("editions");
  const [problem, setProblem] = useState("");
  const design = saving.value;
  if (!design) return null;
  const catalog = typedCatalog(typed);

  function close(): void {
    saving.value = undefined;
    setProblem("");
  }

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const title = String(new FormData(event.target as HTMLFormElement).get("title"));
    try {
      const saved = await api.catalogs.saveDesign({ name: design?.name, catalog, title });
      await library.refresh();
      close();
      const action = { label: "Browse it", run: () => go("browse", { catalog }) };
      notice.value = { text: `${saved.title} is saved in ${typed}.`, isFleeting: true, action };
    } catch (error) {
      setProblem(explained(error));
    }
  }

  return (
    <Dialog kind="sheet" label="Save to a catalog" onDismiss={close}>
      <form onSubmit={save}>
        <h2>Save to a catalog</h2>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <label class="field">
          Title
          <input name="title" defaultValue={design.title} maxLength={500} autocomplete="off" />
        </label>
        <Destination catalogs={library.catalogs.value ?? []} typed={typed} onType={setTyped} />
        <div class="sheet-actions">
          <button type="button" class="button quiet" onClick={close}>
            Cancel
          </button>
          <button type="submit" class="button primary" disabled={!catalog}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
