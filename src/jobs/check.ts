// `check`: whether a saved model still holds up on new rows. Nothing is fitted again.
import { basename, resolve } from 'node:path';
import * as v from 'valibot';
import { note, passed, warning, word, type Diagnostic } from '../diagnostics/diagnostic';
import { judgeThreshold, POSITIVES_TO_TELL, rankingFault, type Evidence } from '../engine/checks/degradation';
import { ROWS_TO_TELL } from '../engine/checks/drift';
import { exactCurve } from '../engine/metrics/curve';
import { bestPoint, defaultObjective, type Objective } from '../engine/metrics/objective';
import { measurePerformance, positivesIn, type Scored } from '../engine/metrics/performance';
import type { Source } from '../io/formats';
import { modelFrom, type SavedModel } from '../io/model/model-file';
import type { ModelCheck } from '../protocol/report/model-check';
import { readOptionsSchema } from '../protocol/run-options';
import { Observer } from './checking/observer';
import { byPeriod } from './checking/periods';
import { columnShifts, scoreShift } from './checking/shifts';
import { checkJobOptions } from './options';
import { predictInto, type PredictJobOptions } from './predict';

export type CheckJobOptions = Pick<
  PredictJobOptions,
  keyof typeof readOptionsSchema.entries | 'past' | 'threads' | 'signal' | 'onProgress'
>;

const jobSchema = v.object({ ...readOptionsSchema.entries, past: v.optional(v.any()) });

export async function check(
  modelOrPath: SavedModel | string,
  input: Source,
  given: CheckJobOptions = {},
): Promise<ModelCheck> {
  const options = v.parse(readOptionsSchema, checkJobOptions(jobSchema, given));
  const model = await modelFrom(modelOrPath);
  let observer!: Observer;
  const summary = await predictInto(({ source }) => (observer = new Observer(model, source)), model, input, {
    ...given,
    acceptChanges: true,
  });
  const { source, tallies, bands } = observer;
  const rows = summary.rowCount;
  const binary = model.classifiers.length === 1;
  const [{ threshold, heldOut: record }] = model.classifiers;
  const heldOut = binary ? record : undefined;
  const scored = observer.labelled();
  const labelled = scored.labels.length > 0 ? measurePerformance(scored, threshold) : undefined;
  const evidence: Evidence = {
    flagged: { rows, value: summary.classes[1].rows / rows },
    performance: labelled && positivesIn(labelled) >= POSITIVES_TO_TELL ? labelled : undefined,
  };

  // The first diagnostic describes the probability column, which `check` does not write.
  const found = summary.diagnostics.slice(1);
  const changes = found.filter((one) => 'column' in one.params && (isFault(one) || one.code === 'column-shifted'));
  const columns = columnShifts(model, tallies, changes);
  const cause = changes.find((one) => isFault(one) && one.params.column === columns.at(0)?.name);
  // A threshold that was set by hand has no objective of its own.
  const goal = (model.options.threshold === undefined && model.options.optimize) || defaultObjective;
  const objective = binary ? withBetterThreshold(judgeThreshold(heldOut, evidence, goal), scored, goal) : undefined;
  const fault =
    (cause && warning('verdict-mend', { cause })) ??
    (heldOut && rankingFault(heldOut, evidence)) ??
    (objective && isFault(objective) ? warning('verdict-threshold', { cause: objective }) : undefined);
  const tooFew = rows < ROWS_TO_TELL || (labelled && !evidence.performance);
  const undecided = !record ? note('verdict-no-record') : tooFew ? note('verdict-too-few') : undefined;
  const holds = binary ? passed('verdict-holds', { labelled: labelled !== undefined }) : passed('verdict-columns-hold');
  const verdict = fault ?? undecided ?? holds;
  const notes = [...found.filter((one) => !changes.includes(one)), ...limitsOf(model)];

  return {
    format: 'evenkeel-check',
    version: 1,
    createdAt: new Date().toISOString(),
    source: { ...source.origin, sha256: await source.sha256() },
    ...(typeof given.past === 'string' && { past: fileAt(given.past) }),
    options,
    model: {
      ...(typeof modelOrPath === 'string' ? fileAt(modelOrPath) : { name: 'A model in memory' }),
      method: model.method.name,
      target: model.target,
      createdAt: model.createdAt,
      ...(binary && { threshold }),
    },
    holdsUp: fault ? false : undecided ? null : true,
    verdict: word(verdict),
    rows,
    heldOut,
    labelled,
    periods: scored.times ? byPeriod(scored, scored.times, model.time?.unit !== undefined, threshold) : [],
    objective: objective && { severity: objective.severity, text: word(objective) },
    ...(binary && rows > 0 && { flagged: evidence.flagged.value, scores: scoreShift(heldOut, bands) }),
    columns,
    diagnostics: [verdict, ...(objective ? [objective] : []), ...changes, ...notes],
    notes: notes.map(word),
  };
}

/** `predict` stops at any warning about a column. */
const isFault = ({ severity }: Diagnostic): boolean => severity === 'warning';

const fileAt = (path: string) => ({ name: basename(path), path: resolve(path) });

/** Adds to a missed objective the threshold that would have served it best on the labelled rows. */
function withBetterThreshold(judged: Diagnostic | undefined, scored: Scored, goal: Objective): Diagnostic | undefined {
  if (!judged || !isFault(judged) || !scored.labels.includes(1)) return judged;
  const curve = exactCurve(scored.probabilities, scored.labels);
  return { ...judged, params: { ...judged.params, better: curve.thresholds[bestPoint(curve, goal)] } };
}

/** What cannot be compared for this model. */
function limitsOf({ classifiers, reliance }: SavedModel): Diagnostic[] {
  if (!classifiers[0].heldOut) return [note('check-no-record')];
  return [
    ...(classifiers.length > 1 ? [note('check-two-classes-only')] : []),
    ...(reliance ? [] : [note('check-no-reliance')]),
  ];
}
