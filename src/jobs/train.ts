import * as v from 'valibot';
import { InputError } from '../diagnostics/errors';
import { indices } from '../engine/dataset/dataset';
import { counted } from '../engine/dataset/names';
import type { Runner } from '../engine/executor';
import { deriveSeed } from '../engine/math/random';
import type { Estimator } from '../engine/methods/method';
import { recipeFor } from '../engine/methods/registry';
import { oneVsRest, scoredClasses } from '../engine/metrics/confusion';
import { defaultObjective } from '../engine/metrics/objective';
import { fitClassifier, type Classifier } from '../engine/validation/classifier';
import { findKinship, trainingOn } from '../engine/validation/kinship';
import { recordsOf } from '../io/input/chunks';
import type { Input } from '../io/input/input';
import { countLineEnds } from '../io/input/layout';
import { saveModel } from '../io/model/model-file';
import { MODEL_VERSION, type SavedModel } from '../io/model/saved-model';
import { checkDestination } from '../io/save';
import { trainOptionsSchema, type TrainOptions } from '../protocol/run-options';
import { phase } from './control';
import type { JobControl, Source } from './job';
import { loadInput, type Prepared } from './load';
import { checkJobOptions, checkSettingsApply, DEFAULT_SEED, type Given } from './options';
import { outputSchema, savingOf, type OutputOptions } from './output';
import { withPool } from './pool';
import { openWhole } from './source';

export type TrainJobOptions = Given<TrainOptions> & OutputOptions;

export const DEFAULT_METHOD = 'auto';
const READING_SHARE = 0.2;

const jobSchema = v.object({ ...trainOptionsSchema.entries, ...outputSchema.entries });

/** Fits one method on all of a table's rows, calibrates it and chooses its threshold. With `out`, also saves it. */
export async function train(source: Source, given: TrainJobOptions = {}): Promise<SavedModel> {
  const { out, force, ...checked } = checkJobOptions(jobSchema, given);
  const options = { ...checked, method: checked.method ?? DEFAULT_METHOD, seed: checked.seed ?? DEFAULT_SEED };
  const estimator = recipeFor(options.method, options.set);
  checkSettingsApply(given.set, [options.method]);
  const saving = savingOf({ force, signal: given.signal }, source);
  if (out) await checkDestination(out, saving);

  const model = await withPool(given, async (runners): Promise<SavedModel> => {
    const input = await openWhole(source, options, given);
    const prepared = await loadInput(input, options, runners(0), phase(given, 0, READING_SHARE));
    const classifiers = await fitEachClass(estimator, prepared, options, runners(0), phase(given, READING_SHARE, 1));
    const { target, classes, excluded, giveAways, rowsLeftOut } = prepared.summary;
    const labels = await labelsAsSpelt(input, prepared);
    return {
      format: 'evenkeel-model',
      version: MODEL_VERSION,
      createdAt: new Date().toISOString(),
      method: { id: estimator.id, name: estimator.name },
      source: { name: prepared.source.name, sha256: prepared.source.sha256 },
      options: { ...options, target },
      target,
      classes: classes.map(({ rows }, c) => ({ label: labels[c], rows })),
      columns: prepared.specs,
      excluded: excluded.map(({ name, reason }) => ({ name, reason })),
      giveAways,
      notes: [
        ...rowsLeftOut.map(({ rows, reason }) => `Left out ${counted(rows, 'row')}. ${reason}`),
        ...new Set(classifiers.flatMap(({ fit }) => fit.notes ?? [])),
      ],
      classifiers: classifiers.map(({ fit, calibration, threshold }) => ({
        threshold: options.threshold ?? threshold,
        calibration,
        model: fit.model,
      })),
    };
  });
  if (out) await saveModel(model, out, saving);
  given.onProgress?.({ fraction: 1, message: 'Done' });
  return model;
}

async function fitEachClass(
  estimator: Estimator,
  { columns, classOf, classes, groups }: Prepared,
  { seed, optimize = defaultObjective, threshold }: TrainOptions & { seed: number },
  run: Runner,
  { onProgress }: JobControl,
): Promise<Classifier[]> {
  const scored = scoredClasses(classes.length);
  if (threshold !== undefined && scored.length > 1) {
    throw new InputError(
      'One threshold cannot serve more than two classes. Pick one with --positive, or leave it out.',
    );
  }
  const kinship = await findKinship(columns, run, groups);
  const classifiers = [];
  for (const c of scored) {
    onProgress?.({ fraction: classifiers.length / scored.length, message: `Training ${estimator.name}` });
    const data = { columns, labels: oneVsRest(classOf, c) };
    const trainSet = trainingOn(data, indices(classOf.length), deriveSeed(seed, 'train'), kinship);
    classifiers.push(await fitClassifier(estimator, trainSet, optimize, run));
  }
  return classifiers;
}

/** Labels that were read as numbers have lost their spelling, such as `1.0` or `01`. Each class's first row has it. */
async function labelsAsSpelt(
  input: Input,
  { classes, classOf, lines, summary, againstRest }: Prepared,
): Promise<string[]> {
  const labels = [...classes];
  /** Classes by the line of their first row. */
  const wanted = new Map<number, number>();
  labels.forEach((label, c) => {
    if (String(Number(label)) === label && !(againstRest && c === 0)) wanted.set(lines[classOf.indexOf(c)], c);
  });
  if (wanted.size === 0) return labels;
  const column = input.headings.findIndex(({ name }) => name === summary.target);
  for await (const chunk of input.chunks()) {
    if ('text' in chunk && chunk.firstLine + countLineEnds(chunk.text) < Math.min(...wanted.keys())) continue;
    const batch = recordsOf(chunk, input.layout);
    batch.lines.forEach((line, row) => {
      const c = wanted.get(line);
      if (c !== undefined && wanted.delete(line)) labels[c] = batch.rows[row][column].trim();
    });
    if (wanted.size === 0) break;
  }
  return labels;
}
