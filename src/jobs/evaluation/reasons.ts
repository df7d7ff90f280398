// The reasons for rows' probabilities, in the terms of the user's own table.
import * as v from 'valibot';
import { note, word, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Column } from '../../engine/dataset/dataset';
import type { ColumnSpec } from '../../engine/dataset/table';
import type { Executor } from '../../engine/executor';
import { typicalRows } from '../../engine/explain/background';
import { BACKGROUND_ROWS, columnsAt, explainRows, type ShapleyRequest } from '../../engine/explain/shapley';
import { tellingWords } from '../../engine/explain/telling-words';
import { gather, indices } from '../../engine/math/arrays';
import { Random } from '../../engine/math/random';
import { sortedSample } from '../../engine/math/sorting';
import { sidesOf } from '../../engine/validation/splitters';
import { cellWriterFor } from './cell-text';
import type { TestedRows } from './predictions';
import type { Run, Validated } from './run';

/** A smaller share of a row's probability than this is rounding, not a reason. */
const LEAST_SHARE = 1e-9;
const MOST_REASONS = 20;

/** How many reasons to give for a row. */
export const reasonsSchema = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_REASONS));

/** What wording needs to know of the explained rows' table. */
interface Terms {
  readonly specs: readonly ColumnSpec[];
  /** Each feature's median, or NaN. */
  readonly usual: readonly number[];
  /** The explained rows before their features were made. A text column has its texts as `levels`. */
  readonly inputs: readonly Column[];
}

export const mediansOf = (columns: readonly Column[]): number[] =>
  columns.map(({ values }) => {
    const sample = sortedSample(values);
    return sample[sample.length >> 1] ?? NaN;
  });

/** For each row, words the columns that raise its probability most, largest first. */
export async function reasonsFor(
  request: ShapleyRequest,
  terms: Terms,
  most: number,
  executor: Executor,
): Promise<string[][]> {
  const { values } = await explainRows(request, executor);
  return values.map((shares, row) =>
    [...shares.keys()]
      .filter((c) => shares[c] > LEAST_SHARE)
      .sort((a, b) => shares[b] - shares[a])
      .slice(0, most)
      .map((c) => word(reasonIn(c, row, request, terms))),
  );
}

function reasonIn(c: number, row: number, { model, columns }: ShapleyRequest, terms: Terms): Diagnostic {
  const { name: column, kind, values, corpus } = columns[c];
  const show = cellWriterFor(columns[c], terms.specs);
  const [value, usual] = [values[row], terms.usual[c]];
  if (Number.isNaN(value)) return note('reason-blank', { column });
  if (corpus) {
    const texts = terms.inputs.find(({ name }) => name === column)!;
    const names = tellingWords(model, c, texts.levels[texts.values[row]]);
    return names.length > 0 ? note('reason-words', { column, names }) : note('reason-text', { column });
  }
  if (kind === 'categorical') return note('reason-category', { column, label: show(value) });
  const other = Number.isNaN(usual) || usual === value ? undefined : show(usual);
  return note('reason-number', { column, text: show(value), other });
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
  const usual = mediansOf(data.columns);
  const reasons = Array.from(listed, (): string[] => []);
  await Promise.all(
    folds.map(async ({ classes }, split) => {
      const { extra, outOfFold } = classes[0];
      const places = indices(listed.length).filter((place) => splitOf[listed[place]] === split);
      if (!extra?.model || !outOfFold || places.length === 0) return;
      const explained = gather(rows, gather(listed, places));
      const train = { columns: data.columns, rows: sidesOf(plan.splits[split]).train };
      const typical = await typicalRows(
        extra.model,
        train,
        BACKGROUND_ROWS,
        new Random(seed, 'background', split),
        executor,
      );
      const request = {
        model: extra.model,
        calibration: outOfFold.calibration,
        columns: columnsAt(data.columns, explained),
        background: columnsAt(data.columns, typical),
        seed,
      };
      const terms = { specs: loaded.specs, usual, inputs: columnsAt(loaded.inputs, explained) };
      (await reasonsFor(request, terms, most, executor)).forEach((texts, row) => (reasons[places[row]] = texts));
    }),
  );
  return reasons;
}
