/** A fault in the user's file or options. Its message names the cause and the remedy, and is shown as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';

  /** @param line The 1-based line of the input that the editor should jump to. */
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
