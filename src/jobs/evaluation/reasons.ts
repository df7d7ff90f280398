// The reasons for rows' probabilities, in the terms of the user's own table.
import { note, word } from '../../diagnostics/diagnostic';
import type { Column } from '../../engine/dataset/dataset';
import type { ColumnSpec } from '../../engine/dataset/table';
import { BACKGROUND_ROWS, columnsAt, explainRows } from '../../engine/explain/shapley';
import { gather, indices } from '../../engine/math/arrays';
import { Random } from '../../engine/math/random';
import { sortedSample } from '../../engine/math/sorting';
import { sidesOf } from '../../engine/validation/splitters';
import { cellWriterFor } from './cell-text';
import type { TestedRows } from './predictions';
import type { Run, Validated } from './run';

/** A smaller share of a row's probability than this is rounding, not a reason. */
const LEAST_SHARE = 1e-9;

/**
 * Words the columns that raise a row's probability most, largest first.
 * @param shares The row's Shapley values.
 * @param usual Each column's median, or NaN.
 */
export function wordReasons(
  shares: Float64Array,
  row: number,
  table: { columns: readonly Column[]; specs: readonly ColumnSpec[]; usual: readonly number[] },
  most: number,
): string[] {
  const raising = [...shares.keys()].filter((c) => shares[c] > LEAST_SHARE).sort((a, b) => shares[b] - shares[a]);
  return raising.slice(0, most).map((c) => {
    const { name: column, kind, values, corpus } = table.columns[c];
    const show = cellWriterFor(table.columns[c], table.specs);
    const [value, usual] = [values[row], table.usual[c]];
    if (Number.isNaN(value)) return word(note('reason-blank', { column }));
    if (corpus) return word(note('reason-text', { column }));
    if (kind === 'categorical') return word(note('reason-category', { column, label: show(value) }));
    const other = Number.isNaN(usual) || usual === value ? undefined : show(usual);
    return word(note('reason-number', { column, text: show(value), other }));
  });
}

/**
 * Explains each listed row with the model of the fold that tested it, against that fold's training rows.
 * @param listed Positions among the tested rows.
 */
export async function outOfFoldReasons(
  { folds }: Validated,
  listed: Int32Array,
  most: number,
  { rows, splitOf }: TestedRows,
  { data, loaded, plan, options: { seed }, executor }: Run,
): Promise<string[][]> {
  const usual = data.columns.map(({ values }) => {
    const sample = sortedSample(values);
    return sample[sample.length >> 1] ?? NaN;
  });
  const reasons = Array.from(listed, (): string[] => []);
  await Promise.all(
    folds.map(async ({ classes }, split) => {
      const { extra, outOfFold } = classes[0];
      const places = indices(listed.length).filter((place) => splitOf[listed[place]] === split);
      if (!extra?.model || !outOfFold || places.length === 0) return;
      const columns = columnsAt(data.columns, gather(rows, gather(listed, places)));
      const typical = new Random(seed, 'background', split).sample(sidesOf(plan.splits[split]).train, BACKGROUND_ROWS);
      const { values } = await explainRows(
        {
          model: extra.model,
          calibration: outOfFold.calibration,
          columns,
          background: columnsAt(data.columns, typical),
          seed,
        },
        executor,
      );
      values.forEach(
        (shares, row) =>
          (reasons[places[row]] = wordReasons(shares, row, { columns, specs: loaded.specs, usual }, most)),
      );
    }),
  );
  return reasons;
}
