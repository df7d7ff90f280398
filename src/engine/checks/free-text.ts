// Telling prose, which is learned from, from names, addresses and identifiers, which are not.
import { wordsOf } from '../dataset/names';
import type { TableColumn } from '../dataset/table';
import { UNSPACED } from '../features/text/corpus';
import { statsOf } from './column-roles';

const SAMPLE = 200;
/** With no more different cells than this, a column is a category however long they are. */
const FEW_TEXTS = 30;
const FEWEST_WORDS = 3;
/** Two characters of a script without spaces count as a word. */
const WORD = new RegExp(String.raw`[${UNSPACED}]{1,2}|[^\s${UNSPACED}]+`, 'gu');
const PERSONAL =
  /^(?:(?:full|first|last|sur|user)?names?|address(?:es)?|addr|street|e?mail|phone|url|id|uuid)$|姓名|氏名|名前|地址|住所/;
/** In names and addresses, at least this share of the words begin with a capital or a digit. */
const CAPITALISED = 0.7;
/** Cells with more words than this are prose, whatever the column is called. */
const LONGEST_ADDRESS = 12;

/** Whether a column holds phrases that seldom repeat. With `wanted`, names and addresses count too. */
export function isFreeText({ name, format, values, levels }: TableColumn, wanted = false): boolean {
  if (format.type !== 'text' || levels.length <= FEW_TEXTS) return false;
  const { distinct = 0, filled } = statsOf(values);
  const step = Math.ceil(levels.length / SAMPLE);
  const cells = levels.filter((_, i) => i % step === 0);
  const words = cells.flatMap((cell) => cell.match(WORD) ?? []);
  const wordsPerCell = words.length / cells.length;
  if (wordsPerCell < FEWEST_WORDS || distinct <= (wordsPerCell >= 4 ? 0.5 : 0.9) * filled) return false;
  if (wanted || wordsPerCell > LONGEST_ADDRESS) return true;
  const share = (pattern: RegExp): number => words.filter((word) => pattern.test(word)).length / words.length;
  // Text that is all in capitals, as on a bank statement, says nothing by them.
  const isTitled = share(/\p{Ll}/u) > 0.25 && share(/^\P{L}*[\p{Lu}\d]/u) >= CAPITALISED;
  return !isTitled && !PERSONAL.test(wordsOf(name).at(-1) ?? '');
}
