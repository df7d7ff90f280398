// The shapes that go with the `additive` method, from the model of the first split that column importance kept.
import type { Column } from '../../engine/dataset/dataset';
import { spanOfPositives } from '../../engine/explain/effects';
import { shapesOf } from '../../engine/explain/shapes';
import { MISSING_BIN, RARE_BIN } from '../../engine/features/binner';
import { sortedSample } from '../../engine/math/sorting';
import { sidesOf } from '../../engine/validation/splitters';
import type { FinishedResult } from '../../protocol/report/result';
import { cellWriterFor, isDate } from './cell-text';
import type { Run, Validated } from './run';

const MOST_COLUMNS = 9;
const MOST_CATEGORIES = 12;
/** A rarer category is left out, so that a report cannot name single rows. */
const FEWEST_ROWS = 5;
/** So that outliers do not squeeze a chart, it leaves out this share at each end, unless the positive rows lie there. */
const TAIL = 0.01;

type Shown = NonNullable<FinishedResult['shapes']>['shown'][number];

export function withShapes(result: FinishedResult, { folds }: Validated, { data, loaded, plan }: Run): FinishedResult {
  const split = folds.findIndex(({ classes }) => classes[0].extra?.tested);
  const model = folds[split]?.classes[0].extra?.tested?.model;
  // With free text the trees see scores in place of the table's columns.
  if (model?.kind !== 'trees') return result;
  const shapes = shapesOf(model, data.columns, sidesOf(plan.splits[split]).train);
  const shown = shapes.slice(0, MOST_COLUMNS).map(({ column: position, logOdds, counts }): Shown => {
    const [column, bins] = [data.columns[position], model.bins[position]];
    const show = cellWriterFor(column, loaded.specs);
    const blank = counts[MISSING_BIN] > 0 ? [{ label: show(NaN), logOdds: logOdds[MISSING_BIN] }] : [];
    if (bins.kind === 'numeric') {
      const curve = { ...curveOf(bins.edges, logOdds, column, data.labels), date: isDate(column, loaded.specs) };
      return { name: column.name, points: blank, curve };
    }
    const points = Array.from(bins.binOfLevel, (bin, level) => ({ bin, level }))
      .filter(({ bin }) => bin !== RARE_BIN && counts[bin] >= FEWEST_ROWS)
      .sort((a, b) => counts[b.bin] - counts[a.bin])
      .slice(0, MOST_CATEGORIES)
      .map(({ bin, level }) => ({ label: show(level), logOdds: logOdds[bin] }));
    return { name: column.name, points: [...points.sort((a, b) => b.logOdds - a.logOdds), ...blank] };
  });
  return { ...result, shapes: { columns: shapes.length, shown } };
}

/** Keeps only the edges at which the log-odds change. */
function curveOf(
  all: Float64Array,
  logOdds: Float64Array,
  { values }: Column,
  labels: Uint8Array,
): Omit<NonNullable<Shown['curve']>, 'date'> {
  const above = (edges: number): number => logOdds[edges + 1];
  const changes = [...all.keys()].filter((edge) => above(edge) !== above(edge + 1));
  const sample = sortedSample(values);
  const tail = Math.floor(TAIL * sample.length);
  const ends = [sample[tail], sample[sample.length - 1 - tail], ...spanOfPositives(values, labels)];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  return {
    edges: changes.map((edge) => all[edge]),
    steps: [above(0), ...changes.map((edge) => above(edge + 1))],
    range: low < high ? [low, high] : [sample[0] ?? 0, sample.at(-1) ?? 0],
  };
}
