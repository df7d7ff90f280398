// Streaming through gzip, in both directions.
import { pipeline, Readable, type Transform } from 'node:stream';
import { createGunzip, createGzip, type Gunzip } from 'node:zlib';
import { PIECE } from './file';

/** An error on the way in destroys the transform, so whoever iterates over it gets that error. */
function through<T extends Transform>(transform: T, pieces: AsyncIterable<Uint8Array>): T {
  pipeline(Readable.from(pieces, { objectMode: false }), transform, () => {});
  return transform;
}

export const gunzipped = (pieces: AsyncIterable<Uint8Array>): Gunzip =>
  through(createGunzip({ chunkSize: PIECE }), pieces);

export const gzipped = (pieces: AsyncIterable<Uint8Array>): AsyncIterable<Buffer> => through(createGzip(), pieces);
