// Dividing the tested rows by a column's values, and a method's figures in each part.
import { note, word } from '../../diagnostics/diagnostic';
import { distinctIn, showDate, showNumber } from '../../engine/checks/distribution';
import type { TableColumn } from '../../engine/dataset/table';
import { indices } from '../../engine/math/arrays';
import { lastWhere } from '../../engine/math/sorting';
import { compareSubgroups } from '../../engine/metrics/subgroups';
import type { FinishedResult } from '../../protocol/report/result';
import type { Predictions, TestedRows } from './predictions';
import type { Run } from './run';

const MOST_VALUES = 12;
const BANDS = 4;
/** A rarer category is pooled with the others, so that a report cannot name single rows. */
const FEWEST_ROWS = 5;

interface Parts {
  readonly labels: string[];
  readonly partOf: (value: number) => number;
}

export async function withSubgroups(
  result: FinishedResult,
  { positive }: Predictions,
  columns: readonly TableColumn[],
  { groupOf }: TestedRows,
  { executor }: Run,
): Promise<FinishedResult> {
  const divided = columns.map(divide);
  const figures = await executor.run(
    compareSubgroups,
    positive,
    groupOf,
    divided.map(({ subgroupOf }) => subgroupOf),
  );
  const subgroups = columns.map(({ name }, c) => ({
    column: name,
    values: figures[c].map((own, s) => ({ label: divided[c].labels[s], ...own })),
  }));
  return { ...result, subgroups };
}

/** Blank cells are a subgroup of their own, and come last. */
function divide({ values, format, levels }: TableColumn): { labels: string[]; subgroupOf: Uint8Array } {
  const filled = values.filter((value) => !Number.isNaN(value));
  const { labels, partOf } =
    format.type === 'text' ? categories(filled, levels) : bands(filled, format.type === 'date');
  const subgroupOf = Uint8Array.from(values, (value) => (Number.isNaN(value) ? labels.length : partOf(value)));
  return { labels: filled.length < values.length ? [...labels, word(note('blank-cells'))] : labels, subgroupOf };
}

function categories(codes: Float64Array, levels: readonly string[]): Parts {
  const counts = new Int32Array(levels.length);
  for (const code of codes) if (code < levels.length) counts[code]++;
  const named = [...indices(levels.length)]
    .filter((code) => counts[code] >= FEWEST_ROWS)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MOST_VALUES);
  const others = codes.some((code) => !named.includes(code)) ? [word(note('other-categories'))] : [];
  return {
    labels: [...named.map((code) => levels[code]), ...others],
    partOf: (code) => (named.includes(code) ? named.indexOf(code) : named.length),
  };
}

/** Each value by itself if there are few, and otherwise quartiles. */
function bands(values: Float64Array, dates: boolean): Parts {
  const sorted = values.toSorted();
  const few = distinctIn(sorted, MOST_VALUES + 1);
  // A band ends after the value at its quartile, so a very common value leaves the rest a band of their own.
  const after = (value: number): number => sorted[lastWhere(sorted.length, (i) => sorted[i] <= value) + 1];
  const quartiles = Array.from({ length: BANDS - 1 }, (_, q) =>
    after(sorted[Math.ceil(((q + 1) * sorted.length) / BANDS) - 1]),
  );
  const starts = few.length <= MOST_VALUES ? few : [...new Set([sorted[0], ...quartiles])].filter(Number.isFinite);
  const show = (value: number): string =>
    dates ? showDate(value, { min: sorted[0], max: sorted.at(-1)! }) : showNumber(value);
  return {
    labels: starts.map((start, band) => {
      const end = sorted[lastWhere(sorted.length, (i) => sorted[i] < (starts[band + 1] ?? Infinity))];
      return start === end ? show(start) : `${show(start)} to ${show(end)}`;
    }),
    partOf: (value) => starts.findLastIndex((start) => start <= value),
  };
}
