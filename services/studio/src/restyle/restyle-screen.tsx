import "./restyle.css";
import { type Design, reasonOf } from "@moodloop/client";
import { useState } from "preact/hooks";
import { api } from "../api";
import { Chooser } from "../designs/chooser";
import { route, step } from "../shell/route";
import type { ToolProps } from "../shell/tools";
import { Failure } from "../ui/failure";
import { Loading } from "../ui/loading";
import { Message } from "../ui/message";
import { useLoad } from "../ui/use-load";
import { Bench } from "./bench";

export function RestyleScreen({ catalog, library, play }: ToolProps) {
  const { design: name } = route.value;
  const [isChoosing, setChoosing] = useState(false);
  const loaded = useLoad(async () => (name ? api.catalogs.getDesign({ name }) : undefined), [name]);
  const choose = () => setChoosing(true);

  function screen() {
    const isGone = reasonOf(loaded.error).endsWith("_NOT_FOUND");
    if (!name || isGone)
      return (
        <Message title={isGone ? "That design has been deleted" : "The same form, in a new style"}>
          <p>Choose a design, then drop in an inspiration or name some colors. Only the object changes.</p>
          <button type="button" class="button primary" onClick={choose}>
            Choose a design
          </button>
          <small>Or pick Restyle in the menu of any design.</small>
        </Message>
      );
    if (loaded.error) return <Failure error={loaded.error} retry={loaded.reload} />;
    if (loaded.value?.name !== name) return <Loading />;
    return (
      <Bench
        key={name}
        design={loaded.value}
        library={library}
        catalog={catalog}
        onChange={choose}
        onPainted={loaded.reload}
      />
    );
  }

  return (
    <>
      {screen()}
      {isChoosing && (
        <Chooser
          title="Choose a design to restyle"
          catalog={catalog}
          library={library}
          likes={play?.marking.allLikes.value}
          onChoose={({ name }: Design) => step({ design: name, fine: "", family: "" })}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}
