import { explained } from "./notices";

interface Props {
  list: { value?: unknown; error?: unknown; reload(): void; more?: () => void };
}

/** The foot of a list from `usePages`. */
export function More({ list: { value, error, reload, more } }: Props) {
  if (error)
    return (
      <p class="aside" role="alert">
        {explained(error)}{" "}
        <button type="button" class="toast-action" onClick={reload}>
          Try again
        </button>
      </p>
    );
  if (!value) return <div class="spinner" role="status" aria-label="Loading" />;
  if (!more) return null;
  return (
    <button type="button" class="button small" onClick={more}>
      Show more
    </button>
  );
}
