import { Role } from "@moodloop/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { useRole } from "../access/role";
import { api } from "../api";
import { route, step } from "../shell/route";
import { Choice } from "../ui/choice";
import { ColorPicker } from "../ui/color-field";
import { FileButton } from "../ui/file-button";
import { Icon } from "../ui/icon";
import { IMAGE_FILES, ImageDrop } from "../ui/image-drop";
import { attempt } from "../ui/notices";
import { useKeys } from "../ui/use-keys";
import { listFrom } from "./query";

const ASPECTS = [
  ["", "Overall"],
  ["look", "Look"],
  ["shape", "Shape"],
  ["color", "Color"],
  ["texture", "Texture"],
] as const;

/** An upload has no URL, so the page keeps its own copy of the last one. */
export let dropped: { sha256: string; url: string } | undefined;

export function addColors(added: string[]): void {
  step({ colors: [...new Set([...listFrom(route.peek().colors), ...added])].join() });
}

function searchByImage([file]: File[]): void {
  if (!file) return;
  void attempt(async () => {
    const sha256 = await api.upload(file);
    URL.revokeObjectURL(dropped?.url ?? "");
    dropped = { sha256, url: URL.createObjectURL(file) };
    step({ image: sha256, like: "" });
  });
}

export function SearchBar() {
  const { words = "", like, image, by = "" } = route.value;
  const [typed, setTyped] = useState(words);
  useEffect(() => setTyped(words), [words]);
  const field = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => field.current?.select() });
  return (
    <>
      <search>
        <form
          class="search"
          onSubmit={(event) => {
            event.preventDefault();
            step({ words: typed.trim() });
            // The arrows and letters then work on the matches.
            field.current?.blur();
          }}
        >
          <Icon name="search" />
          <input
            ref={field}
            aria-label="Search"
            aria-keyshortcuts="/"
            placeholder="Search with words or colors"
            enterkeyhint="search"
            maxLength={1000}
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          <ColorPicker label="Search by a color" onPick={(color) => addColors([color])} />
          {useRole() >= Role.DESIGNER && (
            <>
              <FileButton
                label="Search by an image"
                kind="button small quiet round"
                accept={IMAGE_FILES}
                onFiles={searchByImage}
              >
                <Icon name="image" />
              </FileButton>
              <ImageDrop label="Drop it to find designs like it" onFiles={searchByImage} />
            </>
          )}
        </form>
      </search>
      {(like || image) && (
        <Choice label="Alike in" options={ASPECTS} value={by} onChoose={(by) => step({ by })} />
      )}
    </>
  );
}
