import type { ComponentChildren } from "preact";
import { NamedPicture } from "../designs/named-picture";
import { route, step } from "../shell/route";
import { Chip } from "../steering/chip";
import { ruleText, subjectLabel, without } from "../steering/rules";
import { Swatches } from "../ui/swatches";
import { editLimits, limitsFrom, listFrom } from "./query";
import { dropped } from "./search-bar";

/** The search's terms and filters in the address, each of which can be taken away. */
export function Terms({ catalog, children }: { catalog: string; children?: ComponentChildren }) {
  const { words, like, image, colors, limits } = route.value;
  const copy = dropped?.sha256 === image && (
    <span class="picture">
      <img alt="" src={dropped?.url} />
    </span>
  );
  return (
    <section class="chips" aria-label="Terms">
      {children}
      {words && <Chip text={`“${words}”`} onRemove={() => step({ words: "" })} />}
      {like && (
        <Chip
          text="Like this design"
          face={<NamedPicture name={like} />}
          onRemove={() => step({ like: "" })}
        />
      )}
      {image && <Chip text="Like your image" face={copy} onRemove={() => step({ image: "" })} />}
      {colors && (
        <Chip
          text={listFrom(colors).join(", ")}
          face={<Swatches colors={listFrom(colors).filter((color) => color.startsWith("#"))} />}
          onRemove={() => step({ colors: "" })}
        />
      )}
      {limitsFrom(limits).map((rule) => {
        const text = `${subjectLabel(rule.subject, catalog)}: ${ruleText(rule)}`;
        return <Chip key={text} text={text} onRemove={() => editLimits(without(rule.subject))} />;
      })}
    </section>
  );
}
