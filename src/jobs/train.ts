// `train`: fits one method on all of a table's rows, calibrates it and chooses its threshold.
import * as v from 'valibot';
import { firstOfEachCode, InputError, word } from '../diagnostics/diagnostic';
import { statsOf } from '../engine/checks/column-roles';
import { rowsLeftOutNote } from '../engine/checks/usable-rows';
import { oneVsRest, scoredClasses } from '../engine/dataset/dataset';
import { withDuplicates } from '../engine/dataset/duplicates';
import { profileColumn } from '../engine/dataset/profile';
import type { ColumnSpec } from '../engine/dataset/table';
import { trainSetOf } from '../engine/dataset/train-set';
import type { Executor } from '../engine/executor';
import { relianceOn } from '../engine/explain/reliance';
import { indices } from '../engine/math/arrays';
import { deriveSeed } from '../engine/math/random';
import { sum } from '../engine/math/statistics';
import type { Pipeline } from '../engine/methods/pipeline';
import { pipelineFor } from '../engine/methods/registry';
import { calibrate } from '../engine/metrics/calibration';
import { defaultObjective, missedBound, type Objective } from '../engine/metrics/objective';
import { measurePerformance, type ModelPerformance } from '../engine/metrics/performance';
import type { Decision } from '../engine/metrics/threshold';
import { fitClassifier } from '../engine/validation/classifier';
import type { Fit } from '../engine/validation/estimator';
import { decode, type Source } from '../io/formats';
import { MODEL_VERSION, saveModel, type SavedModel } from '../io/model/model-file';
import { checkDestination } from '../io/save';
import { findColumn, textOf, type Cell, type TableSource } from '../io/table-source';
import { defaultOf, trainOptionsSchema, type TrainOptions } from '../protocol/run-options';
import { withExecutor } from '../runtime/pool';
import { phase, type JobControl } from './control';
import { loadDataset, openWhole, type Loaded } from './loading/load';
import { legacyEncodingOf } from './loading/test-rows';
import { checkJobOptions, checkSettingsApply, outputSchema, savingOf, type Given, type OutputOptions } from './options';

export type TrainJobOptions = Given<TrainOptions> & OutputOptions;

/** A classifier with its record: its held-out figures, and how far each column moves its probabilities. */
interface Trained extends Decision {
  readonly fit: Fit;
  readonly heldOut: ModelPerformance;
  readonly reliance?: readonly number[];
}

const READING_SHARE = 0.2;
const jobSchema = v.object({ ...trainOptionsSchema.entries, ...outputSchema.entries });

/** Trains a model and returns it. If `out` is given, the model is also saved there. */
export async function train(input: Source, given: TrainJobOptions = {}): Promise<SavedModel> {
  const { out, force, ...checked } = checkJobOptions(jobSchema, given);
  const options = {
    ...checked,
    method: checked.method ?? defaultOf('method'),
    seed: checked.seed ?? defaultOf('seed'),
    optimize: checked.optimize ?? defaultObjective,
  };
  const pipeline = pipelineFor(options.method, options.set);
  checkSettingsApply(given.set, [options.method]);
  const saving = savingOf({ force, signal: given.signal }, input);
  if (out) await checkDestination(out, saving);

  const model = await withExecutor(given, async (executor): Promise<SavedModel> => {
    const source = await openWhole(input, options, given);
    const loaded = await loadDataset(source, options, executor, phase(given, 0, READING_SHARE));
    const classifiers = await fitEachClass(pipeline, loaded, options, executor, phase(given, READING_SHARE, 1));
    const { target, classes, excluded, giveAways } = loaded.summary;
    const labels = await labelsAsWritten(source, loaded);
    const tuned = options.threshold === undefined ? classifiers : [];
    const missed = firstOfEachCode(
      tuned.flatMap(({ heldOut }) => missedBound(options.optimize, heldOut.confusion, 'held-out rows') ?? []),
    );
    const diagnostics = [
      ...missed,
      ...loaded.checks.filter(({ severity }) => severity !== 'passed'),
      ...loaded.readingNotes,
      ...loaded.rowsLeftOut.map(rowsLeftOutNote),
      ...firstOfEachCode(classifiers.flatMap(({ fit }) => fit.notes ?? [])),
    ];
    return {
      format: 'evenkeel-model',
      version: MODEL_VERSION,
      createdAt: new Date().toISOString(),
      method: { id: pipeline.id, name: pipeline.name },
      source: { name: loaded.origin.name, sha256: loaded.origin.sha256, encoding: legacyEncodingOf(loaded) },
      options: { ...options, target },
      target,
      classes: classes.map(({ rows }, c) => ({ label: labels[c], rows })),
      columns: loaded.specs.map((spec) => withProfile(spec, loaded)),
      ...(loaded.recipe && { recipe: loaded.recipe }),
      excluded: excluded.map(({ name, reason }) => ({ name, reason })),
      giveAways,
      notes: diagnostics.map(word),
      diagnostics,
      ...relianceOf(classifiers),
      ...timeOf(loaded),
      classifiers: classifiers.map(({ fit, calibration, threshold, heldOut }) => ({
        heldOut,
        threshold,
        calibration,
        model: fit.model,
      })),
    };
  });
  if (out) await saveModel(model, out, saving);
  given.onProgress?.({ fraction: 1, message: 'Done' });
  return model;
}

/** Dates and columns that only rise, such as a counter, are bound to leave their range, so they get no profile. */
function withProfile(spec: ColumnSpec, { data }: Loaded): ColumnSpec {
  const column = data.columns.find(({ name }) => name === spec.name);
  if (!column || spec.holds || spec.spelling.type === 'date') return spec;
  const rises = column.kind !== 'categorical' && statsOf(column.values).sorted;
  return rises ? spec : { ...spec, profile: profileColumn(column) };
}

/** Each column's share of the reliance of all the classifiers together. */
function relianceOf(classifiers: readonly Trained[]): Pick<SavedModel, 'reliance'> {
  const totals = classifiers[0].reliance?.map((_, column) => sum(classifiers.map(({ reliance }) => reliance![column])));
  const whole = sum(totals ?? []);
  return totals && whole > 0 ? { reliance: totals.map((total) => Number((total / whole).toFixed(4))) } : {};
}

/** The time column is recorded even if it is no feature, so that `check` can give figures by period. */
function timeOf({ clock, specs, timeColumn }: Loaded): Pick<SavedModel, 'time'> {
  if (!clock) return {};
  const { name, unit } = clock;
  const type = (timeColumn?.date ?? unit === 1) ? 'date' : 'number';
  const spelling = specs.find((spec) => spec.name === name)?.spelling ?? { type };
  return { time: { column: { name, kind: 'continuous', levels: [], spelling }, ...(unit && { unit }) } };
}

async function fitEachClass(
  pipeline: Pipeline,
  loaded: Loaded,
  { seed, optimize, threshold }: TrainOptions & { seed: number; optimize: Objective },
  executor: Executor,
  { onProgress }: JobControl,
): Promise<Trained[]> {
  const scored = scoredClasses(loaded.classes.length);
  if (threshold !== undefined && scored.length > 1) throw new InputError('threshold-needs-two-classes');
  const data = await withDuplicates(loaded.data, executor);
  const names = loaded.specs.map(({ name }) => name);
  const classifiers: Trained[] = [];
  for (const c of scored) {
    onProgress?.({ fraction: classifiers.length / scored.length, message: `Training ${pipeline.name}` });
    const trainSet = trainSetOf(oneVsRest(data, c), indices(data.labels.length), deriveSeed(seed, 'train'));
    const { fit, calibration, heldOutScores, ...tuned } = await fitClassifier(pipeline, trainSet, optimize, executor);
    const decision = { calibration, threshold: threshold ?? tuned.threshold };
    const { labels } = trainSet.data;
    const held = { probabilities: calibrate(calibration, heldOutScores), labels, groups: trainSet.groups.of };
    const [heldOut, reliance] = await Promise.all([
      executor.run(measurePerformance, held, decision.threshold),
      relianceOn(names, { model: fit.model, calibration }, trainSet.data, seed, executor),
    ]);
    classifiers.push({ fit, ...decision, heldOut, reliance });
  }
  return classifiers;
}

/** Recovers how numeric labels are written, such as `1.0` or `01`, by reading the first row of each class again. */
async function labelsAsWritten(
  source: TableSource,
  { classes, data, lines, summary, againstRest }: Loaded,
): Promise<string[]> {
  const labels = [...classes];
  const classAtLine = new Map<number, number>();
  labels.forEach((label, c) => {
    if (String(Number(label)) === label && !(againstRest && c === 0)) classAtLine.set(lines[data.labels.indexOf(c)], c);
  });
  if (classAtLine.size === 0) return labels;
  const column = findColumn(source, summary.target);
  for await (const chunk of source.chunks()) {
    if (chunk.firstLine + chunk.lineCount < Math.min(...classAtLine.keys())) continue;
    const batch = decode(chunk);
    batch.column(column).forEach((cell: Cell, row: number) => {
      const c = classAtLine.get(batch.lines[row]);
      if (c !== undefined && classAtLine.delete(batch.lines[row])) labels[c] = textOf(cell).trim();
    });
    if (classAtLine.size === 0) break;
  }
  return labels;
}
