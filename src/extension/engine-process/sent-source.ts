import type { Source } from '../../io/formats';

/** A table to send to the engine's process: a path, or an editor's text as UTF-8. */
export type SentSource = string | { readonly name: string; readonly path?: string; readonly pieces: Uint8Array[] };

export function received(source: SentSource): Source {
  if (typeof source === 'string') return source;
  return { name: source.name, path: source.path, text: Buffer.concat(source.pieces).toString() };
}
