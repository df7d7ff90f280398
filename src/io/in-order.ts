/**
 * Works on up to `inFlight` items at once, and yields the results in the items' order. Faults come in that order too,
 * so a user is always told of the first bad line, however the work was spread over threads.
 */
export async function* mapInOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  work: (item: Item) => Promise<Result>,
  inFlight: number,
): AsyncGenerator<Result> {
  const waiting: Promise<Result>[] = [];
  for await (const { result } of started(items, work)) {
    // A failure is raised when its turn comes, and must not count as unhandled before then.
    result.catch(() => {});
    waiting.push(result);
    if (waiting.length >= inFlight) yield await waiting.shift()!;
  }
  for (const result of waiting) yield await result;
}

/** A failure to read the next item becomes the last result. */
async function* started<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<{ result: Promise<Result> }> {
  try {
    for await (const item of items) yield { result: work(item) };
  } catch (error) {
    yield { result: Promise.reject(error as Error) };
  }
}
