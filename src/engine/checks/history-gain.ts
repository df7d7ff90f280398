// Whether the history of a table's repeating identifiers would help, by a quick forest on later rows.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import { continuousColumn, oneVsRest, type Column, type Dataset } from '../dataset/dataset';
import { trainSetOf } from '../dataset/train-set';
import type { Clock } from '../features/durations';
import { applyRecipe } from '../features/recipe';
import { gather, indices } from '../math/arrays';
import { Random } from '../math/random';
import { timeSeriesSplit } from '../validation/splitters';
import { historySteps } from './derivations';
import { probe, probedClass, sampleForProbe } from './probe';

const TIME_CUTS = [0.25, 0.5, 0.75];
/** Average precision must rise by this much, and by this many of its rough standard errors. */
const GAIN = { least: 0.03, errors: 3 };

/** @param numbers The features that could be amounts. */
export async function measureHistory(
  data: Dataset,
  { time, entities, numbers }: { time: Clock; entities: readonly Pick<Column, 'name' | 'values'>[]; numbers: Column[] },
  seed: number,
): Promise<Diagnostic | undefined> {
  const positive = probedClass(data);
  if (positive === undefined) return undefined;
  const times = time.values.map((value) => (Number.isNaN(value) ? -Infinity : value));
  const without = sampleForProbe({ ...oneVsRest(data, positive), times }, seed);
  const columns = entities.map(({ name }) => name);
  const keys = [time, ...entities].map(({ name, values }) => continuousColumn(name, values));
  const recipe = { steps: historySteps(columns, time, numbers, false), history: { time: time.name } };
  const added = applyRecipe(recipe, [...numbers, ...keys]).map((column) => ({
    ...column,
    values: gather(column.values, without.rows),
  }));
  const withHistory = { ...without, data: { ...without.data, columns: [...without.data.columns, ...added] } };
  const all = trainSetOf(without.data, indices(without.rows.length), seed);
  const splits = timeSeriesSplit(TIME_CUTS)(all, new Random(seed));
  const [before, after] = [await probe(without, splits, seed), await probe(withHistory, splits, seed)];
  if (!before || !after) return undefined;
  const [baseline, value] = [before.averagePrecision, after.averagePrecision];
  const error = Math.sqrt((baseline * (1 - baseline) + value * (1 - value)) / all.groups.positive);
  if (value - baseline < Math.max(GAIN.least, GAIN.errors * error)) return undefined;
  return note('history-offered', { column: time.name, columns, value, baseline });
}
