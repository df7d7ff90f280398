import { indices, rowsOfClass, type Column } from '../../data/dataset';
import { Random } from '../../data/random';
import type { Resample } from '../../data/resample';
import { sharedBytes } from '../../data/shared-memory';
import { defineTask, ranges, type Range, type Runner } from '../../data/task';
import { once, type Training } from '../../data/training';
import { categoricalBins, numericBins, writeBins, type ColumnBins } from './bins';

/** Enough of each class to place 255 edges. */
const EDGE_SAMPLE = 8192;
const CELLS_PER_TASK = 1_000_000;

/** A table as trees see it. The bin of `row` in `column` is `codes[column * rowCount + row]`. */
export interface Binned {
  readonly bins: ColumnBins[];
  readonly codes: Uint8Array;
  readonly rowCount: number;
}

const binTask = defineTask(
  'bin columns',
  ({ training, codes, range }: { training: Training; codes: Uint8Array; range: Range }): ColumnBins[] => {
    const { data, rows, seed } = training;
    const random = new Random(seed, 'bin edges');
    const [negatives, positives] = ([0, 1] as const).map((label) =>
      random.sample(rowsOfClass(data.labels, rows, label), EDGE_SAMPLE),
    );
    return data.columns.slice(range.start, range.end).map((column, i) => {
      const bins =
        column.kind === 'categorical'
          ? categoricalBins(column, rows)
          : numericBins(column.values, positives, negatives);
      writeBins(bins, column.values, rows, codes.subarray((range.start + i) * data.labels.length), rows);
      return bins;
    });
  },
);

/** The training rows, binned once for every tree of every method. Rows keep their numbers in the dataset. */
export function binnedTraining(training: Training, run: Runner): Promise<Binned> {
  return once(training, 'bins', async () => {
    const { columns, labels } = training.data;
    const codes = sharedBytes(columns.length * labels.length);
    const parts = ranges(columns.length, Math.max(8, CELLS_PER_TASK / training.rows.length));
    const bins = await Promise.all(parts.map((range) => run(binTask, { training, codes, range })));
    return { bins: bins.flat(), codes, rowCount: labels.length };
  });
}

/** Rows to score, numbered by their position in `rows`. */
export function binRows(bins: ColumnBins[], columns: readonly Column[], rows: Int32Array): Binned {
  const codes = new Uint8Array(bins.length * rows.length);
  const places = indices(rows.length);
  bins.forEach((columnBins, c) =>
    writeBins(columnBins, columns[c].values, rows, codes.subarray(c * rows.length), places),
  );
  return { bins, codes, rowCount: rows.length };
}

/** A copy of `rows` of a binned table, followed by any synthetic rows, numbered from 0. */
export function binResample(source: Binned, { rows, synthetic }: Resample): Binned {
  const made = indices(synthetic?.sources.length ?? 0);
  const rowCount = rows.length + made.length;
  const codes = new Uint8Array(source.bins.length * rowCount);
  source.bins.forEach((bins, c) => {
    copyCodes(source.codes, c * source.rowCount, rows, codes, c * rowCount);
    if (!synthetic) return;
    writeBins(bins, synthetic.values.subarray(c * made.length), made, codes.subarray(c * rowCount + rows.length), made);
  });
  return { bins: source.bins, codes, rowCount };
}

function copyCodes(from: Uint8Array, fromOffset: number, rows: Int32Array, to: Uint8Array, toOffset: number): void {
  for (let i = 0; i < rows.length; i++) to[toOffset + i] = from[fromOffset + rows[i]];
}
