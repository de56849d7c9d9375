import "./search.css";
import { Panel } from "../shell/panel";
import { route, step } from "../shell/route";
import type { ToolProps } from "../shell/tools";
import { usePanels } from "../shell/use-panels";
import { Workspace } from "../shell/workspace";
import { Filters } from "../steering/filters";
import { ColorField } from "../ui/color-field";
import { Section } from "../ui/section";
import { Duplicates } from "./duplicates";
import { editLimits, isSearch, limitsFrom, listFrom, NO_QUERY } from "./query";
import { Results } from "./results";
import { addColors, SearchBar } from "./search-bar";
import { Terms } from "./terms";
import { WordsSwitch } from "./words-switch";

export function BrowseScreen(props: ToolProps) {
  const { catalog, library } = props;
  const query = route.value;
  const { open, close, buttons } = usePanels(["Refine"]);
  const colors = listFrom(query.colors);
  const isDuplicates = Boolean(query.duplicates) && !isSearch(query);
  const toolbar = (
    <>
      <SearchBar />
      <div class="toolbar-end">
        <button
          type="button"
          class="button small quiet"
          aria-expanded={isDuplicates}
          onClick={() => step({ ...NO_QUERY, duplicates: isDuplicates ? "" : "1" })}
        >
          Near-duplicates
        </button>
        {buttons}
      </div>
    </>
  );
  const panel = open && (
    <Panel title={open} onClose={close}>
      <Section title="Colors">
        <ColorField
          colors={colors}
          onAdd={addColors}
          onRemove={(color) => step({ colors: colors.filter((other) => other !== color).join() })}
        />
      </Section>
      <Section title="Filters">
        <Filters catalog={catalog.name} rules={limitsFrom(query.limits)} onEdit={editLimits} />
      </Section>
      <Section title="Words">
        <WordsSwitch catalog={catalog} library={library} />
      </Section>
    </Panel>
  );
  return (
    <Workspace toolbar={toolbar} panel={panel}>
      <Terms catalog={catalog.name} />
      {isDuplicates ? <Duplicates catalog={catalog.name} /> : <Results {...props} query={query} />}
    </Workspace>
  );
}
