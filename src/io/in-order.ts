/**
 * Works on up to `inFlight` items at once, and yields the results in the items' order. Errors keep that order too, so
 * the user is always told of the first bad line, whichever thread finishes first.
 */
export async function* mapInOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  work: (item: Item) => Promise<Result>,
  inFlight: number,
): AsyncGenerator<Result> {
  const waiting: Promise<Result>[] = [];
  for await (const { result } of started(items, work)) {
    // The rejection is thrown when this result is awaited. Until then, Node must not report it as unhandled.
    result.catch(() => {});
    waiting.push(result);
    if (waiting.length >= inFlight) yield await waiting.shift()!;
  }
  for (const result of waiting) yield await result;
}

/** Starts the work on each item. If reading an item fails, that error is yielded as the last result. */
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
