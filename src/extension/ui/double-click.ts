const DOUBLE_CLICK_MS = 1000;

const justStarted = new Map<string, Promise<unknown>>();

/** Starts an action, unless an equal `request` has just started it and it is still going, as after a double click. */
export function oncePerClick<T>(request: unknown, action: () => Promise<T>): Promise<T> {
  const key = JSON.stringify(request);
  const earlier = justStarted.get(key);
  if (earlier) return earlier as Promise<T>;
  const result = action();
  const forget = (): unknown => justStarted.get(key) === result && justStarted.delete(key);
  justStarted.set(key, result);
  setTimeout(forget, DOUBLE_CLICK_MS);
  result.then(forget, forget);
  return result;
}
