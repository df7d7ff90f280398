import type { Source } from '../../io/formats';

/** A table on its way to a thread: a path, or an editor's text in shared memory, which crosses without a copy. */
export type SentSource = string | { readonly name: string; readonly path?: string; readonly pieces: Uint8Array[] };

export function sharedPiece(text: string): Uint8Array {
  const piece = Buffer.from(new SharedArrayBuffer(Buffer.byteLength(text)));
  piece.write(text);
  return piece;
}

export function received(source: SentSource): Source {
  if (typeof source === 'string') return source;
  return { name: source.name, path: source.path, text: Buffer.concat(source.pieces).toString() };
}
