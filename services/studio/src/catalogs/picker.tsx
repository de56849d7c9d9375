import "./picker.css";
import type { Catalog } from "@moodloop/client";
import { Icon } from "../ui/icon";
import { counted, titleOf } from "../wording";
import type { Library } from "./library";

export function CatalogPicker({ library, current }: { library: Library; current: Catalog }) {
  const catalogs = library.catalogs.value ?? [];
  // The real control lies unseen over the label: a select is as wide as its longest option.
  return (
    <div class="picker">
      <span aria-hidden="true">{titleOf(current)}</span>
      <Icon name="down" />
      <select
        aria-label="Catalog"
        value={current.name}
        onFocus={library.refresh}
        onChange={({ currentTarget }) => {
          library.open(currentTarget.value);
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
