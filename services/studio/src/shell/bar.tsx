import type { ComponentChildren } from "preact";
import { Wordmark } from "../ui/wordmark";

interface Props {
  pickFolder?: () => void;
  picker?: ComponentChildren;
  navigation?: ComponentChildren;
}

export function Bar({ pickFolder, picker, navigation }: Props) {
  return (
    <header class="bar">
      <div class="bar-start">
        <Wordmark />
        {picker}
      </div>
      {navigation}
      {pickFolder && (
        <button type="button" class="button small quiet bar-end" onClick={pickFolder}>
          Add a folder
        </button>
      )}
    </header>
  );
}
