/** The settings of the Restyle screen are a `Styling`, which the address holds as JSON. */

import {
  create,
  type Design,
  fromJsonString,
  ImageSourceSchema,
  type Look,
  LookSchema,
  type Styling,
  Styling_PartLookSchema,
  Styling_Quality,
  StylingSchema,
  toJsonString,
} from "@moodloop/client";
import { adjust, type Params, route, step } from "../shell/route";

/** Stands for all of the object that no part's look covers. */
export const WHOLE = "";

export function stylingFrom(json = "{}"): Styling {
  try {
    return fromJsonString(StylingSchema, json);
  } catch {
    return create(StylingSchema);
  }
}

export function editStyling(edit: (styling: Styling) => void): void {
  const { look, fine, family } = route.peek();
  const styling = stylingFrom(look);
  edit(styling);
  // Back returns to a picture that took long to make.
  (fine || family ? step : adjust)({ look: toJsonString(StylingSchema, styling), fine: "", family: "" });
}

/** Adds the look if the styling lacks it. */
export function lookOf(styling: Styling, part: string): Look {
  const holder = part === WHOLE ? styling : styling.parts.find((known) => known.part === part);
  if (!holder) {
    styling.parts.push(create(Styling_PartLookSchema, { part }));
    return lookOf(styling, part);
  }
  holder.look ??= create(LookSchema);
  return holder.look;
}

export function isSet(look?: Look): boolean {
  return Boolean(look && (look.styles.length || look.palette.length || look.brief));
}

export function partsOf(design: Design): string[] {
  return design.regions?.parts.map(({ name }) => name) ?? [];
}

/** Returns what to ask for, or nothing if the settings would leave the design as it is. */
export function requestFor(design: Design, settings: Styling): Styling | undefined {
  const look = isSet(settings.look) ? settings.look : undefined;
  const parts = settings.parts.filter(({ part, look }) => isSet(look) && partsOf(design).includes(part));
  if (!look && parts.length === 0) return undefined;
  return { ...settings, content: create(ImageSourceSchema, { design: design.name }), look, parts };
}

/** Returns the address's parameters that go on from a made design's recipe, if its original is a design. */
export function paramsOfRecipe({ recipe }: Design): Params | undefined {
  if (recipe?.tool.case !== "styling" || !recipe.tool.value.content?.design) return undefined;
  const { content, regions: _, ...settings } = recipe.tool.value;
  const look = toJsonString(StylingSchema, { ...settings, quality: Styling_Quality.UNSPECIFIED });
  return { design: content.design, look };
}
