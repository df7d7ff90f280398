// Shapley values over a table's own columns, for any model, by sampling permutations (Štrumbelj and Kononenko, 2014).
// A walk starts at a background row and takes the explained row's cells one at a time. Each step's change in probability
// is credited to its column, so the values add up exactly however few walks there are.
import type { Column } from '../dataset/dataset';
import type { Executor } from '../executor';
import { predictScores, type Model } from '../learners/model';
import { gather, indices, ranges } from '../math/arrays';
import { Random } from '../math/random';
import { calibrate, type Calibration } from '../metrics/calibration';

/** How many background rows to give `shapleyValues`. Time grows in proportion. */
export const BACKGROUND_ROWS = 24;
/** If two rows differ in at most this many columns, every order is walked and the result is exact. */
const MOST_ENUMERATED = 4;
/** The cells of made-up rows that one task holds, at most. */
const CELLS_PER_TASK = 500_000;

export interface ShapleyRequest {
  readonly model: Model;
  readonly calibration: Calibration;
  /** The rows to explain. */
  readonly columns: readonly Column[];
  /** Typical rows to compare them with, in the same columns and with the same codes for categories. */
  readonly background: readonly Column[];
  readonly seed: number;
}

export interface Attribution {
  /** The mean probability of the background rows. */
  readonly baseline: number;
  /** For each row, each column's share of the row's probability less the baseline. */
  readonly values: Float64Array[];
}

export const columnsAt = (columns: readonly Column[], rows: Int32Array): Column[] =>
  columns.map((column) => ({ ...column, values: gather(column.values, rows) }));

/** `shapleyValues`, divided among an executor's threads. */
export async function explainRows(request: ShapleyRequest, executor: Executor): Promise<Attribution> {
  const { columns, background } = request;
  const rows = indices(columns[0].values.length);
  const cellsPerRow = 2 * background[0].values.length * columns.length ** 2;
  const parts = await Promise.all(
    ranges(rows.length, CELLS_PER_TASK / cellsPerRow).map(({ start, end }) =>
      executor.run(shapleyValues, { ...request, columns: columnsAt(columns, rows.subarray(start, end)) }),
    ),
  );
  return { baseline: parts[0]?.baseline ?? NaN, values: parts.flatMap(({ values }) => values) };
}

export function shapleyValues({ model, calibration, columns, background, seed }: ShapleyRequest): Attribution {
  const probabilitiesOf = (table: readonly Column[]): Float64Array =>
    calibrate(calibration, predictScores(model, table, indices(table[0].values.length)));
  const [starts, ends] = [probabilitiesOf(background), probabilitiesOf(columns)];
  // Every row uses the same orders, so that its values do not depend on which rows are explained with it.
  const orders = Array.from(starts, (_, from) => [
    ...new Random(seed, 'shapley', from).shuffled(indices(columns.length)),
  ]);

  const values = Array.from(ends, (end, row) => {
    const walks = orders.flatMap((order, from) => {
      const differing = order.filter((c) => !Object.is(columns[c].values[row], background[c].values[from]));
      if (differing.length === 0) return [];
      // An order and its reverse together are exact for interactions between pairs of columns.
      const taken = differing.length <= MOST_ENUMERATED ? permutations(differing) : [differing, differing.toReversed()];
      return taken.map((steps) => ({ from, steps, weight: 1 / (taken.length * starts.length) }));
    });
    const between = probabilitiesOf(rowsAlong(walks, columns, row, background));
    const shares = new Float64Array(columns.length);
    let at = 0;
    for (const { from, steps, weight } of walks) {
      let before = starts[from];
      steps.forEach((c, step) => {
        const after = step === steps.length - 1 ? end : between[at++];
        shares[c] += weight * (after - before);
        before = after;
      });
    }
    return shares;
  });
  return { baseline: starts.reduce((total, start) => total + start, 0) / starts.length, values };
}

/** The rows that walks pass through between their two ends, walk after walk. */
function rowsAlong(
  walks: readonly { from: number; steps: number[] }[],
  columns: readonly Column[],
  row: number,
  background: readonly Column[],
): Column[] {
  const count = walks.reduce((total, { steps }) => total + steps.length - 1, 0);
  const table = columns.map((column) => ({ ...column, values: new Float64Array(count) }));
  let first = 0;
  for (const { from, steps } of walks) {
    const end = first + steps.length - 1;
    table.forEach(({ values }, c) => values.fill(background[c].values[from], first, end));
    steps.forEach((c, step) => table[c].values.fill(columns[c].values[row], first + step, end));
    first = end;
  }
  return table;
}

function permutations(items: readonly number[]): number[][] {
  if (items.length <= 1) return [[...items]];
  return items.flatMap((first, i) => permutations(items.toSpliced(i, 1)).map((rest) => [first, ...rest]));
}
