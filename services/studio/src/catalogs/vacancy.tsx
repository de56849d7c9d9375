import { Icon } from "../ui/icon";
import { Message } from "../ui/message";
import { usePolling } from "../ui/use-polling";

interface Props {
  title: string;
  /** Missing for a role that cannot add designs. */
  pickFolder?: () => void;
  lookAgain: () => void;
}

/** Stands in for designs, and gives way when some arrive from anywhere. */
export function Vacancy({ title, pickFolder, lookAgain }: Props) {
  usePolling(lookAgain);
  if (!pickFolder) {
    return (
      <Message title={title}>
        <p>Ask a designer on your team to add some images. They will appear here.</p>
      </Message>
    );
  }
  return (
    <Message
      title={title}
      above={
        <div class="empty-grid">
          {Array.from({ length: 18 }, (_, place) => (
            <i key={place} />
          ))}
        </div>
      }
    >
      <p>
        Drop a folder of product images anywhere on this page. Like a few, and each round gets closer to your
        taste.
      </p>
      <button type="button" class="button primary" onClick={pickFolder}>
        <Icon name="folder" /> Choose a folder
      </button>
      <small>JPEG, PNG, WebP, TIFF, GIF, BMP, AVIF, HEIC or PSD</small>
    </Message>
  );
}

export function DeletedCatalog({ leave }: { leave: () => void }) {
  return (
    <Message title="This catalog has been deleted">
      <p>Its designs and its sessions went with it.</p>
      <button type="button" class="button primary" onClick={leave}>
        Open another catalog
      </button>
    </Message>
  );
}
