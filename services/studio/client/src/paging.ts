export interface PageRequest {
  pageSize: number;
  pageToken: string;
}

const LARGEST_PAGE = 1000;

/** Reads a whole list: `listAll((page) => api.catalogs.listCatalogs(page), (page) => page.catalogs)`. */
export async function listAll<Page extends { nextPageToken: string }, Item>(
  list: (request: PageRequest) => Promise<Page>,
  itemsOf: (page: Page) => Item[],
): Promise<Item[]> {
  const items: Item[] = [];
  let pageToken = "";
  do {
    const page = await list({ pageSize: LARGEST_PAGE, pageToken });
    items.push(...itemsOf(page));
    pageToken = page.nextPageToken;
  } while (pageToken);
  return items;
}
