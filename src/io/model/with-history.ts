// The features of new rows for a model with history. The model holds no entity's state, so the earlier rows are read too.
import { InputError, note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Column } from '../../engine/dataset/dataset';
import type { ColumnSpec } from '../../engine/dataset/table';
import { durationOf } from '../../engine/features/durations';
import { applyRecipe, usesLabels } from '../../engine/features/recipe';
import { gather, indices, sharedFloats } from '../../engine/math/arrays';
import { extent } from '../../engine/math/statistics';
import { batchesOf } from '../formats';
import { rowLimit, tooManyRows } from '../limits';
import { findColumn, type Batch, type TableSource } from '../table-source';
import { joinColumns } from '../table/join-columns';
import { labelReader } from '../table/label-reader';
import { SpecReader } from '../table/spec-reader';
import type { SavedModel } from './model-file';

const LABELS: ColumnSpec = { name: '', kind: 'integer', levels: [], spelling: { type: 'number' } };

/** @param reader It reads the model's columns from `source`, and so learns what was odd about them. */
export async function featuresWithHistory(
  model: SavedModel,
  { source, reader, past }: { source: TableSource; reader: SpecReader; past?: TableSource },
  signal?: AbortSignal,
): Promise<{ features: Column[]; diagnostics: Diagnostic[] }> {
  const recipe = model.recipe!;
  const { time, unit, labelDelay = 0 } = recipe.history!;
  const timeAt = model.columns.findIndex(({ name }) => name === time);
  const own = await readRows(model, source, reader, signal);
  const newTimes = own[timeAt].values;
  const first = extent(newTimes, indices(newTimes.length)).min;
  const given = past
    ? await inPastFile(() => readRows(model, past, new SpecReader(model.columns, past), signal))
    : undefined;
  const earlier = given && before(first, given, given[timeAt].values);
  const all = joinColumns([...model.columns, LABELS], earlier ? [earlier, own] : [own], sharedFloats);
  const [times, labels] = [all[timeAt].values, all.pop()!.values];
  const pastRows = times.length - newTimes.length;

  const reach = Math.max(
    ...recipe.steps.map((step) => ('window' in step ? step.window + (usesLabels(step) ? labelDelay : 0) : 0)),
  );
  const span = durationOf(reach, unit);
  const { min: start, max: end } = extent(times, indices(times.length));
  const short = newTimes.filter((when) => !(when - start >= reach)).length;
  if (newTimes.length > 0 && pastRows === 0 && short === newTimes.length) throw new InputError('past-needed', { span });
  const isKnown = (label: number, row: number): boolean => label >= 0 && times[row] <= end - labelDelay;
  if (newTimes.length > 0 && recipe.steps.some(usesLabels) && !labels.some(isKnown))
    throw new InputError('past-labels-needed', { column: model.target });

  const ignored = given ? given[0].values.length - pastRows : 0;
  return {
    features: applyRecipe(recipe, all, labels).map((column) => ({
      ...column,
      values: column.values.subarray(pastRows),
    })),
    diagnostics: [
      ...(short > 0 ? [warning('past-short', { rows: short, span })] : []),
      ...(ignored > 0 ? [note('past-overlaps', { rows: ignored })] : []),
    ],
  };
}

/** A past that runs beyond the first new row probably holds the new rows too, and they must not count twice. */
function before(first: number, columns: Column[], times: Float64Array): Column[] {
  if (!times.some((time) => time > first)) return columns;
  const rows = indices(times.length).filter((row) => times[row] < first);
  return columns.map((column) => ({ ...column, values: gather(column.values, rows) }));
}

/** The wrapping error has no line, so that the editor does not jump to that line of the new rows. */
export async function inPastFile<T>(read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof InputError ? new InputError('in-past-file', { cause: error.diagnostic }) : error;
  }
}

/** The model's columns, and then the labels as `applyRecipe` takes them. */
async function readRows(
  model: SavedModel,
  source: TableSource,
  reader: SpecReader,
  signal?: AbortSignal,
): Promise<Column[]> {
  const specs = [...model.columns, LABELS];
  const labelsOf = knownLabelReader(model, source);
  const width = specs.length + model.recipe!.steps.length;
  const parts: Column[][] = [];
  let rows = 0;
  for await (const batch of batchesOf(source)) {
    signal?.throwIfAborted();
    parts.push([...reader.read(batch), { ...LABELS, values: labelsOf(batch) }]);
    rows += batch.lines.length;
    if (rows > rowLimit(width)) throw tooManyRows(source.name, width);
  }
  return joinColumns(specs, parts);
}

function knownLabelReader(
  { target, classes, recipe }: SavedModel,
  source: TableSource,
): (batch: Batch) => Float64Array {
  if (!recipe!.steps.some(usesLabels) || findColumn(source, target) < 0)
    return ({ lines }) => new Float64Array(lines.length).fill(NaN);
  const { positive, againstRest = false } = recipe!.history!;
  const labels = { name: target, classes: classes.map(({ label }) => label), againstRest };
  const classesOf = labelReader(source, labels, 'unknown-past-label');
  return (batch) => classesOf(batch).map((c) => (Number.isNaN(c) ? NaN : Number(c === positive)));
}
