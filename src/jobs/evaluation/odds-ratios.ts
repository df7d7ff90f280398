// The odds ratios that go with the `logistic` method. They describe the table, and play no part in any score.
import { note, word } from '../../diagnostics/diagnostic';
import { showNumber } from '../../engine/checks/distribution';
import { ODDS_RATIO_LIMITS, oddsRatios } from '../../engine/explain/odds-ratios';
import { hasText } from '../../engine/features/text/text-scores';
import { indices } from '../../engine/math/arrays';
import { Random } from '../../engine/math/random';
import type { FinishedResult } from '../../protocol/report/result';
import { cellWriterFor, isDate } from './cell-text';
import { withNote } from './results';
import type { Run } from './run';

const DAY = 86_400_000;

export async function withOddsRatios(
  result: FinishedResult,
  { data, loaded, options, executor }: Run,
): Promise<FinishedResult> {
  // Free text has no unit in which to give a ratio, and ratios that ignored it would describe another model.
  if (hasText(data.columns)) return result;
  const all = indices(loaded.testFrom ?? data.labels.length);
  const rows = new Random(options.seed, 'odds ratios').sample(all, ODDS_RATIO_LIMITS.rows).sort();
  const dates = data.columns.map((column) => isDate(column, loaded.specs));
  const found = await executor.run(
    oddsRatios,
    data,
    rows,
    dates.map((date) => (date ? DAY : 1)),
  );
  if (!found)
    return withNote(
      result,
      note('no-odds-ratios', { limit: ODDS_RATIO_LIMITS.terms, count: ODDS_RATIO_LIMITS.rareRowsPerTerm }),
    );
  const terms = found.map(({ column, contrast, estimate }) => {
    const show = cellWriterFor(data.columns[column], loaded.specs);
    const nameOf = (value?: number): string => (value === undefined ? word(note('other-categories')) : show(value));
    const change =
      'step' in contrast
        ? note('odds-per-step', { text: showNumber(contrast.step), days: dates[column] })
        : note('odds-against', { label: nameOf(contrast.value), other: nameOf(contrast.against) });
    return { column: data.columns[column].name, change: word(change), ...estimate };
  });
  return { ...result, oddsRatios: { rows: rows.length, terms } };
}
