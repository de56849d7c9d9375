import { Code, ConnectError, type Design, listAll, patiently } from "@moodloop/client";
import { api } from "../api";
import { INSPIRATIONS } from "../catalogs/library";

const PATIENCE_MS = 120_000;
const PAUSE_MS = 300;

let creating: Promise<void> | undefined;

/** Makes a design of an image. */
export async function uploadInspiration(file: File): Promise<Design> {
  const sha256 = await api.upload(file);
  creating ??= ensureCatalog().finally(() => {
    creating = undefined;
  });
  await creating;
  return api.catalogs.createDesign({
    parent: INSPIRATIONS,
    design: { source: file.name, image: { sha256 } },
  });
}

/** The same, but returns its name once a brief can use it. */
export async function addInspiration(file: File): Promise<string> {
  let design = await uploadInspiration(file);
  const { name } = design;
  const deadline = Date.now() + PATIENCE_MS;
  while (!design.ready) {
    if (Date.now() > deadline) throw new Error("It is taking too long to read. Add it again in a while.");
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    design = await patiently(() => api.catalogs.getDesign({ name }));
  }
  return name;
}

async function ensureCatalog(): Promise<void> {
  const catalogs = await listAll(
    (page) => api.catalogs.listCatalogs(page),
    (page) => page.catalogs,
  );
  if (catalogs.some(({ name }) => name === INSPIRATIONS)) return;
  try {
    await api.catalogs.createCatalog({
      catalogId: INSPIRATIONS.replace("catalogs/", ""),
      catalog: { title: "Inspirations" },
    });
  } catch (error) {
    if (ConnectError.from(error).code !== Code.AlreadyExists) throw error;
  }
}
