import { NamedPicture } from "../designs/named-picture";
import { unpackNames } from "../designs/names";
import { route, step } from "../shell/route";
import { Chip } from "../steering/chip";
import { RANDOM } from "./finding";

/** The options that shape the path, for when their panel is closed. */
export function OptionChips({ catalog }: { catalog: string }) {
  const { via, method, taste, fan } = route.value;
  const middle = via !== RANDOM && unpackNames(catalog, via)[0];
  return (
    <>
      {via && !fan && (
        <Chip
          text={middle ? "Through this design" : "Through a random middle"}
          face={middle && <NamedPicture name={middle} />}
          onRemove={() => step({ via: "" })}
        />
      )}
      {method && !fan && <Chip text={`The published ${method} path`} onRemove={() => step({ method: "" })} />}
      {taste && !method && <Chip text="Favoring your taste" onRemove={() => step({ taste: "" })} />}
    </>
  );
}
