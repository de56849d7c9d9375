const BETWEEN = "/designs/";

export function catalogOf(design: string): string {
  return design.slice(0, design.lastIndexOf(BETWEEN));
}

/** Shortens the names of one catalog's designs for the address. */
export function packNames(designs: string[]): string {
  return designs.map((name) => name.slice(name.lastIndexOf("/") + 1)).join(".");
}

export function unpackNames(catalog: string, packed = ""): string[] {
  return packed.split(".").flatMap((id) => (id ? catalog + BETWEEN + id : []));
}
