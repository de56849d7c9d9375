import { useKeys } from "../ui/use-keys";
import { addressOf, go, lastParams } from "./route";
import type { Tool } from "./tools";

/** Each tool opens where it was left on this catalog. */
export function Navigation({ tools, open, catalog }: { tools: Tool[]; open: Tool; catalog: string }) {
  const visit = ({ name }: Tool) => name === open.name || go(name, lastParams(name, catalog));
  useKeys(Object.fromEntries(tools.map((tool, place) => [place + 1, () => visit(tool)])));
  return (
    <nav class="navigation" aria-label="Tools">
      {tools.map((tool, place) => (
        <a
          key={tool.name}
          href={addressOf(tool.name, lastParams(tool.name, catalog))}
          title={`${tool.label} (${place + 1})`}
          aria-current={tool === open ? "page" : undefined}
          aria-keyshortcuts={String(place + 1)}
          onClick={(event) => {
            if (event.metaKey || event.ctrlKey || event.shiftKey) return;
            event.preventDefault();
            visit(tool);
          }}
        >
          {tool.label}
        </a>
      ))}
    </nav>
  );
}
