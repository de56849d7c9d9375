import "./picker.css";
import type { Catalog } from "@moodloop/client";
import { Icon } from "../ui/icon";
import { counted, titleOf } from "../wording";
import type { Library } from "./library";

interface Props {
  label: string;
  library: Library;
  current: Catalog;
  onPick: (name: string) => void;
}

export function CatalogPicker({ label, library, current, onPick }: Props) {
  const catalogs = library.catalogs.value ?? [];
  // The real control lies unseen over the label: a select is as wide as its longest option.
  return (
    <div class="picker">
      <span aria-hidden="true">{titleOf(current)}</span>
      <Icon name="down" />
      <select
        aria-label={label}
        value={current.name}
        onFocus={library.refresh}
        onChange={({ currentTarget }) => {
          onPick(currentTarget.value);
          // Otherwise the arrow keys would go on changing catalogs.
          currentTarget.blur();
        }}
      >
        {catalogs.map((catalog) => (
          <option key={catalog.name} value={catalog.name}>
            {titleOf(catalog)} ({counted(catalog.designCount, "design")})
          </option>
        ))}
      </select>
    </div>
  );
}
