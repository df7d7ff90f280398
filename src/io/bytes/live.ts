// Standard input that is read once, as it arrives, with no copy on the disk.
import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { limits } from '../limits';
import type { FileOptions } from '../table-source';
import { openPipe, type Bytes, type InputFile } from './file';
import { STANDARD_INPUT, standardInput } from './pipes';
import { binaryKindOf } from './signatures';

const LINE_END = 0x0a;
/** The dialect is worked out from this many bytes or, if the sender is live, from those before a pause this long. */
const START = { bytes: 500_000, pauseMs: 50 };
const ARFF_START = /^\s*(?:%|@relation|@attribute)/i;

/** Its `pieces` and `size` are only those of the first lines. Its hash is that of the bytes that have arrived. */
export interface LiveInput extends Bytes, Pick<InputFile, 'origin' | 'sha256'> {
  readonly arriving: AsyncIterable<Buffer>;
}

/** Input that cannot be cut at its line ends, such as an archive or UTF-16, is copied to a file like any other pipe. */
export async function openLive(options: FileOptions): Promise<LiveInput | InputFile> {
  const input = standardInput(options.signal);
  const start = await readStart(input, options.live);
  const hash = createHash('sha256');
  async function* arriving(): AsyncGenerator<Buffer> {
    try {
      for (const part of [[start], input])
        for await (const bytes of part as AsyncIterable<Buffer>) {
          hash.update(bytes);
          yield bytes;
        }
    } finally {
      input.destroy();
    }
  }
  const head = input.readableEnded ? start : start.subarray(0, start.lastIndexOf(LINE_END) + 1);
  if (head.length === 0 || binaryKindOf(head) || head.includes(0) || ARFF_START.test(head.toString('utf8', 0, 100)))
    return openPipe(arriving(), STANDARD_INPUT.name, options);
  return {
    origin: STANDARD_INPUT,
    size: head.length,
    head,
    pieces: () => Readable.from([head]),
    arriving: arriving(),
    sha256: () => Promise.resolve(hash.copy().digest('hex')),
  };
}

/** Waits for at least a header and a row. The input is left paused, so that it does not keep a failed job alive. */
function readStart(input: Readable, live?: boolean): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const pieces: Buffer[] = [];
    let [size, lines] = [0, 0];
    let pause: NodeJS.Timeout | undefined;
    function finish(): void {
      clearTimeout(pause);
      input.off('data', take).off('end', finish).pause();
      resolve(Buffer.concat(pieces));
    }
    function take(bytes: Buffer): void {
      clearTimeout(pause);
      pieces.push(bytes);
      size += bytes.length;
      for (let at = bytes.indexOf(LINE_END); at >= 0 && lines < 2; at = bytes.indexOf(LINE_END, at + 1)) lines++;
      if (size >= (lines < 2 ? limits.rowLength : START.bytes)) finish();
      else if (live && lines === 2) pause = setTimeout(finish, START.pauseMs);
    }
    input.on('data', take).once('end', finish).once('error', reject);
  });
}
