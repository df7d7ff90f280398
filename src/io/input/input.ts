import type { TableSource } from '../../engine/dataset/table';
import type { ReadOptions } from '../../protocol/run-options';
import type { FormatHints } from '../cells/spelling';
import { hasArffData, isArff, openArff } from './arff';
import { cutIntoChunks, normalised, type Chunk } from './chunks';
import { openCsv } from './csv-opening';
import { afterLines, countLineEnds, type Opening } from './layout';
import { limits, rowTooLong } from './limits';
import type { TextSource } from './text-file';

/** A table of any origin whose shape is known and whose rows can be read any number of times. */
export interface Input extends Opening {
  readonly name: string;
  /** Left out for rows given in memory. */
  readonly file?: {
    readonly encoding: string;
    readonly bom: boolean;
    readonly lineEnd: string;
  };
  /** A guess from the first lines. */
  readonly expectedRows: number;
  readonly hints: FormatHints;
  /** The first rows. It may end in the middle of one, so cut it with `startOf`. */
  readonly head: Chunk;
  chunks(): AsyncIterable<Chunk> | Iterable<Chunk>;
  /** Its hash is known once `chunks` has been read to its end. */
  source(): TableSource;
}

const HEAD_LINES = 40;
const HEAD_LENGTH = 100_000;

export async function openText(text: TextSource, options: ReadOptions): Promise<Input> {
  const { name, path, unsaved, bytes, encoding } = text;
  const { head, whole, bom, lineEnd } = await headOf(text);
  const characters = bytes / (/^utf-?16/i.test(encoding) ? 2 : 1);
  const expectedRows = Math.ceil(countLineEnds(head) * (whole ? 1 : characters / head.length));
  const opening = isArff(head) ? openArff(name, head) : openCsv(name, head, options);
  const { layout } = opening;
  return {
    ...opening,
    name,
    file: { encoding, bom, lineEnd },
    expectedRows,
    // Where commas part the cells, they are not the usual decimal mark.
    hints: {
      decimal: options.decimal,
      dateOrder: options.dateOrder,
      usualDecimal: layout.separator === ',' ? '.' : undefined,
    },
    head: { text: head.slice(afterLines(head, layout.dataLine - 1)), firstLine: layout.dataLine },
    chunks: () => cutIntoChunks(normalised(text.pieces()), layout),
    source: () => ({ name, path, unsaved, sha256: text.sha256() }),
  };
}

/** Enough whole lines to show the table's shape. */
async function headOf(text: TextSource): Promise<{ head: string; whole: boolean; bom: boolean; lineEnd: string }> {
  let [head, lines, lineStart] = ['', 0, 0];
  const found: { bom?: boolean; lineEnd?: string } = {};
  async function* watched(): AsyncGenerator<string> {
    for await (const piece of text.pieces()) {
      found.bom ??= piece.startsWith('\ufeff');
      found.lineEnd ??= /\r\n?|\n/.exec(piece)?.[0];
      yield piece;
    }
  }
  let whole = true;
  for await (const piece of normalised(watched())) {
    if (piece.includes('\n')) lineStart = head.length + piece.lastIndexOf('\n') + 1;
    head += piece;
    lines += countLineEnds(piece);
    if (head.length - lineStart > limits.rowLength) throw rowTooLong(lines + 1);
    const enough = head.length >= HEAD_LENGTH && lines >= HEAD_LINES && (!isArff(head) || hasArffData(head));
    whole = !enough && lineStart < limits.rowLength;
    if (!whole) break;
  }
  return {
    head: whole ? `${head}\n` : head.slice(0, lineStart),
    whole,
    bom: found.bom ?? false,
    lineEnd: found.lineEnd ?? '\n',
  };
}
