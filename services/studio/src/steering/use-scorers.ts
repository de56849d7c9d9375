import { type Catalog, listAll } from "@moodloop/client";
import { api } from "../api";
import { INSPIRATIONS } from "../catalogs/library";
import { useLoad } from "../ui/use-load";
import { counted, figure, titleOf } from "../wording";

export interface Offered {
  name: string;
  about: string;
  warning?: string;
}

/** Lists the scorers that make sense on a catalog, the nearest to hand first. */
export function useScorers(catalog: string, catalogs: Catalog[], brief = ""): Offered[] {
  const { value: scorers = [] } = useLoad(
    () =>
      listAll(
        (page) => api.scorers.listScorers(page),
        (page) => page.scorers,
      ),
    [],
  );
  const novelty = (of: Catalog) => ({
    name: `${of.name}/novelty`,
    about: `How unlike the designs in ${titleOf(of)} it is.`,
  });
  const others = catalogs.filter(
    ({ name, designCount }) => name !== catalog && name !== INSPIRATIONS && designCount > 1,
  );
  return [
    ...(brief
      ? [{ name: `${brief}/fit`, about: "How near it is to the brief’s colors, words and images." }]
      : []),
    ...catalogs.filter(({ name }) => name === catalog).map(novelty),
    ...scorers.map(({ name, attribute, designCount, error, errorOfMean, warning }) => ({
      name,
      warning,
      about: attribute
        ? `Learned from ${counted(designCount, "design")}. Off by ${figure(error)} on average, where guessing is off by ${figure(errorOfMean)}.`
        : "Installed by whoever runs moodloop for you.",
    })),
    ...others.map(novelty),
  ];
}
