import { FORMULA_SIGNS } from '../../engine/dataset/names';
import type { Chunk } from '../input/chunks';
import type { Layout } from '../input/layout';
import { SKIPPED } from './csv';

/**
 * Gives a chunk's lines if they can all be copied to an output as they stand, quotes and all: each has exactly the
 * table's cells, and none might be a formula. The caller must know that every line is a row, and not a blank one.
 */
export function verbatimLines({ format, separator, width }: Layout): (chunk: Chunk) => string[] | undefined {
  if (format !== 'csv' || !',;\t|'.includes(separator)) return () => undefined;
  const harmless = (ends: string): string => {
    const signedNumber = `[-+][\\d.${ends.includes(',') ? '' : ','}]+(?:[eE][-+]?\\d+)?`;
    return ` *(?:[^${ends}${SKIPPED}${FORMULA_SIGNS}][^${ends}]*|${signedNumber}|)`;
  };
  const cell = `(?:${harmless(`"${separator}`)}|"${harmless('"')}")`;
  const wholeRow = new RegExp(`^${cell}(?:[${separator}]${cell}){${width - 1}}$`);
  return (chunk) => {
    if ('rows' in chunk) return undefined;
    const lines = chunk.text.split('\n');
    while (lines.at(-1) === '') lines.pop();
    return lines.every((line) => wholeRow.test(line)) ? lines : undefined;
  };
}
