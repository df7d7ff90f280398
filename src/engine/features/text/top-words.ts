// The words that count most for and against a class.
import type { Column } from '../../dataset/dataset';
import type { TrainSet } from '../../dataset/train-set';
import { indices } from '../../math/arrays';
import { corpusOf, UNSPACED } from './corpus';
import { fitText, scoreTexts } from './text-scores';

/** A rarer word could point to one person. */
const FEWEST_ROWS = 10;
const SHOWN = 15;
const WORD = /[\p{L}\p{M}\p{N}]{2,}/gu;
/** Numbers share their character n-grams, so they would fill a list with one finding. */
const HAS_DIGIT = /\d/;
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');

export interface WeightedWord {
  readonly word: string;
  /** The score of a text that is only this word, less that of an empty one. */
  readonly weight: number;
  readonly rows: number;
}

export interface TopWords {
  readonly column: string;
  /** Each list has its strongest word first. */
  readonly for: WeightedWord[];
  readonly against: WeightedWord[];
}

/** @param texts The texts that the column's corpus was made from. */
export function topWords(column: Column, texts: readonly string[], trainSet: TrainSet): TopWords {
  const common = [...countWords(column, texts, trainSet.rows)].filter(
    ([word, rows]) => rows >= FEWEST_ROWS && !HAS_DIGIT.test(word),
  );
  const { model } = fitText(column, trainSet);
  const alone = corpusOf(common.map(([word]) => word));
  const weights = scoreTexts({ ...model, bias: 0 }, alone, Float64Array.from(indices(common.length)));
  const words = common.map(([word, rows], i) => ({ word, weight: weights[i], rows }));
  const strongest = (sign: number): WeightedWord[] =>
    words
      .filter(({ weight }) => sign * weight > 0)
      .sort((a, b) => sign * (b.weight - a.weight))
      .slice(0, SHOWN);
  return { column: column.name, for: strongest(1), against: strongest(-1) };
}

function countWords({ values }: Column, texts: readonly string[], rows: Int32Array): Map<string, number> {
  const rowsOfText = new Int32Array(texts.length);
  for (const row of rows) if (values[row] >= 0) rowsOfText[values[row]]++;
  let segmenter: Intl.Segmenter | undefined;
  const split = (run: string): string[] =>
    HAS_UNSPACED.test(run)
      ? Array.from(
          (segmenter ??= new Intl.Segmenter('en', { granularity: 'word' })).segment(run),
          ({ segment }) => segment,
        )
      : [run];
  const counts = new Map<string, number>();
  texts.forEach((text, t) => {
    for (const word of new Set(text.match(WORD)?.flatMap(split)))
      counts.set(word, (counts.get(word) ?? 0) + rowsOfText[t]);
  });
  return counts;
}
