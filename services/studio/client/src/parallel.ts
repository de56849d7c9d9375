/** Maps in order with `width` calls at once, and starts no more after one fails. */
export async function mapInParallel<Item, Result>(
  items: readonly Item[],
  width: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  let failed = false;

  async function drain(): Promise<void> {
    try {
      for (const [index, item] of queue) {
        if (failed) return;
        results[index] = await work(item);
      }
    } catch (error) {
      failed = true;
      throw error;
    }
  }

  await Promise.all(Array.from({ length: width }, drain));
  return results;
}
