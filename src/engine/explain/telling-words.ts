// The words of one text that raise a model's score, found by leaving each out in turn.
import { corpusOf } from '../features/text/corpus';
import { scoreTexts, type TextModel } from '../features/text/text-scores';
import type { Model } from '../learners/model';

const SHOWN = 3;
/** Time grows with the square of a text's length, so only its start is searched. */
const CHARACTERS_READ = 2000;
/** A word that counts for less than this share of the strongest is not named. */
const LEAST_SHARE = 0.25;

let segmenter: Intl.Segmenter | undefined;

/**
 * The strongest word comes first.
 * @param column The text's position among the model's columns.
 * @param text It must be in lower case.
 */
export function tellingWords(model: Model, column: number, text: string): string[] {
  const scorer = model.kind === 'pipeline' && model.transformer === 'text' && (model.state as TextModel[])[column];
  if (!scorer) return [];
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const parts = [...segmenter.segment(text.slice(0, CHARACTERS_READ))];
  const words = [...new Set(parts.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment))];
  const variants = ['', ...words].map((word) =>
    parts.map(({ segment }) => (segment === word ? ' ' : segment)).join(''),
  );
  const [whole, ...without] = scoreTexts(scorer, corpusOf(variants), Float64Array.from(variants.keys()));
  const drops = words.map((word, w) => ({ word, drop: whole - without[w] })).sort((a, b) => b.drop - a.drop);
  return drops
    .filter(({ drop }) => drop > 0 && drop >= LEAST_SHARE * drops[0].drop)
    .slice(0, SHOWN)
    .map(({ word }) => word);
}
