import { type IngestFile, IngestFile_Status as Status } from "@moodloop/client";
import { useFocus } from "../ui/use-focus";
import { capitalized, counted } from "../wording";

interface Props {
  files: IngestFile[];
  onOpen: () => void;
  onClose: () => void;
}

const TABLE = /(^|\/)metadata\.[^/.]+$/i;

export function Summary({ files, onOpen, onClose }: Props) {
  const onward = useFocus<HTMLButtonElement>();
  const having = (status: Status) => files.filter((file) => file.status === status);
  const [added, known, refused] = [having(Status.ADDED), having(Status.DUPLICATE), having(Status.REFUSED)];
  const tables = having(Status.IGNORED).filter(({ source }) => TABLE.test(source));
  const others = having(Status.IGNORED).length - tables.length;
  const isUsable = added.length + known.length > 0;
  const asides = [
    known.length > 0 &&
      `${counted(known.length, "file")} ${known.length === 1 ? "is" : "are"} already in the catalog.`,
    others > 0 && `${counted(others, "other file")} ${others === 1 ? "is not an image" : "are not images"}.`,
  ].filter(Boolean);

  return (
    <>
      <h2>
        {added.length
          ? `Added ${counted(added.length, "design")}`
          : isUsable
            ? "Nothing new to add"
            : "No image could be added"}
      </h2>
      {asides.length > 0 && <p>{asides.join(" ")}</p>}
      <FileList title={`${counted(refused.length, "file")} could not be used`} files={refused} />
      <FileList title="Metadata" files={tables} />
      <div class="sheet-actions">
        <button
          ref={isUsable ? undefined : onward}
          type="button"
          class={isUsable ? "button quiet" : "button"}
          onClick={onClose}
        >
          Close
        </button>
        {isUsable && (
          <button ref={onward} type="button" class="button primary" onClick={onOpen}>
            Start exploring
          </button>
        )}
      </div>
    </>
  );
}

function FileList({ title, files }: { title: string; files: IngestFile[] }) {
  if (files.length === 0) return null;
  return (
    <section class="file-list" aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {files.map(({ source, reason }) => (
          <li key={source}>
            <b>{source}</b> <span>{capitalized(reason)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
