import type { ImportConnectionsResponse } from "@moodloop/client";
import { useState } from "preact/hooks";
import { api } from "../api";
import { FileButton } from "../ui/file-button";
import { attempt } from "../ui/notices";
import { Section } from "../ui/section";
import { capitalized, counted } from "../wording";
import { curated } from "./curating";

export function Importing({ catalog }: { catalog: string }) {
  const [report, setReport] = useState<ImportConnectionsResponse | "reading">();

  async function take(file: File): Promise<void> {
    setReport("reading");
    try {
      setReport(await api.connections.importConnections({ catalog, sha256: await api.upload(file) }));
      curated.value++;
    } catch (error) {
      setReport(undefined);
      throw error;
    }
  }

  return (
    <Section
      title="From a table"
      hint={
        report
          ? undefined
          : "Its columns “from” and “to” name designs by id, file or title. “caption” and “kind”, pin or ban, are optional."
      }
    >
      <FileButton
        label="Import a CSV"
        kind="button small"
        accept=".csv,text/csv"
        onFiles={([file]) => file && attempt(() => take(file))}
      >
        {report === "reading" && <span class="spinner" />} Import a CSV
      </FileButton>
      {typeof report === "object" && (
        <div class="file-list" role="status">
          <h3>
            {counted(report.pinnedCount, "pin")} and {counted(report.bannedCount, "ban")}
            {report.noteCount > 0 && `, with ${counted(report.noteCount, "note")}`}
          </h3>
          {report.notes.length > 0 && (
            <ul>
              {report.notes.map((note, place) => (
                <li key={place}>{capitalized(note)}</li>
              ))}
            </ul>
          )}
        </div>
      )}
    </Section>
  );
}
