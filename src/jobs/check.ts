// `check`: whether a saved model still holds up on new rows. Nothing is fitted again.
import * as v from 'valibot';
import { InputError, note, passed, warning, word, type Code, type Diagnostic } from '../diagnostics/diagnostic';
import { enoughPositives, hasFallen, ROWS_TO_TELL, type Share } from '../engine/checks/drift';
import { BLANK_LABEL } from '../engine/dataset/labels';
import { nameFinder } from '../engine/dataset/names';
import { metricCatalog } from '../engine/metrics/catalog';
import { confusionMetrics, type Confusion } from '../engine/metrics/confusion';
import { confusionAt, exactCurve, rankingMetrics } from '../engine/metrics/curve';
import type { Objective } from '../engine/metrics/objective';
import type { Source } from '../io/formats';
import { modelFrom, type SavedModel } from '../io/model/model-file';
import type { OutputRows, TableSink } from '../io/table-sink';
import { textOf, type TableSource } from '../io/table-source';
import { SpecReader } from '../io/table/spec-reader';
import { readOptionsSchema } from '../protocol/run-options';
import { checkJobOptions } from './options';
import { predictInto, type PredictJobOptions } from './predict';

export type CheckJobOptions = Omit<PredictJobOptions, 'out' | 'force' | 'acceptChanges'>;

export interface ModelCheck {
  /** It is null if there is not enough evidence either way, as with too few rows. */
  readonly holdsUp: boolean | null;
  /** The answer in a sentence, with the remedy. */
  readonly verdict: string;
  readonly rows: number;
  /** The figures on held-out training rows, and on the new rows. All but the share flagged need labels. */
  readonly figures: { readonly name: string; readonly then: number | null; readonly now: number | null }[];
  /** The verdict, and then what was noticed in the rows. `notes` has all but the verdict in words. */
  readonly diagnostics: Diagnostic[];
  readonly notes: string[];
}

type Performance = NonNullable<SavedModel['classifiers'][number]['heldOut']>;

/** Without labels, the share flagged must have changed by this factor to count against the model. */
const FLAGGED_FACTOR = 3;
/** The change must also be this many standard errors. */
const FLAGGED_STANDARD_ERRORS = 4;
/** The changes to a column at which `predict` would stop. */
const STOPPING_CHANGES: readonly Code[] = [
  'column-gone-blank',
  'column-other-scale',
  'column-far-out',
  'column-lost-percent',
  'column-gained-percent',
];

const jobSchema = v.object({ ...readOptionsSchema.entries, past: v.optional(v.any()) });

export async function check(
  modelOrPath: SavedModel | string,
  input: Source,
  given: CheckJobOptions = {},
): Promise<ModelCheck> {
  checkJobOptions(jobSchema, given);
  const model = await modelFrom(modelOrPath);
  const binary = model.classifiers.length === 1;
  const labelled = { scores: [] as number[], labels: [] as number[] };
  const summary = await predictInto(({ source }) => labelSink(model, source, labelled), model, input, {
    ...given,
    acceptChanges: true,
  });
  const [{ threshold, heldOut }] = model.classifiers;
  const curve = exactCurve(Float64Array.from(labelled.scores), Uint8Array.from(labelled.labels));
  const now = { ...confusionAt(curve, threshold), averagePrecision: rankingMetrics(curve).averagePrecision };
  const then = binary ? heldOut : undefined;
  // The held-out counts are at the tuned threshold, so they say nothing of one that was set by hand.
  const tuned = model.options.threshold === undefined ? then : undefined;
  const flagged = { rows: summary.rowCount, value: summary.classes[1].rows / summary.rowCount };
  // The first diagnostic describes the probability column, which `check` does not write.
  const found = summary.diagnostics.slice(1).concat(binary ? [] : note('check-two-classes-only'));

  const cause = found.find(({ code }) => STOPPING_CHANGES.includes(code));
  const fault = cause
    ? warning('verdict-mend', { cause })
    : then && degradationOf(then, tuned, now, flagged, model.options.optimize);
  const judged = binary && enoughPositives(now.tp + now.fn);
  const tooFew = summary.rowCount < ROWS_TO_TELL || (binary && labelled.labels.length > 0 && !judged);
  const undecided = whyUndecided(heldOut !== undefined, tooFew);
  const verdict = fault ?? undecided ?? passed('verdict-holds', { labelled: judged });
  const [before, after] = [tuned, now].map((counts) => counts && confusionMetrics(counts));
  const ofLabels = [
    { name: metricCatalog.averagePrecision.name, then: then?.averagePrecision ?? null, now: now.averagePrecision },
    ...(['recall', 'precision', 'f1'] as const).map((id) => ({
      name: metricCatalog[id].name,
      then: before?.[id] ?? null,
      now: after?.[id] ?? null,
    })),
  ];
  const shareFlagged = { name: 'Share flagged', then: tuned ? flaggedIn(tuned).value : null, now: flagged.value };
  return {
    holdsUp: fault ? false : undecided ? null : true,
    verdict: word(verdict),
    rows: summary.rowCount,
    figures: !binary || summary.rowCount === 0 ? [] : [...(labelled.labels.length > 0 ? ofLabels : []), shareFlagged],
    diagnostics: [verdict, ...found],
    notes: found.filter((one) => one !== cause).map(word),
  };
}

function whyUndecided(hasHeldOutFigures: boolean, tooFewRows: boolean): Diagnostic | undefined {
  if (!hasHeldOutFigures) return note('verdict-no-record');
  return tooFewRows ? note('verdict-too-few') : undefined;
}

function flaggedIn({ tp, fp, fn, tn }: Confusion): Share {
  return { value: (tp + fp) / (tp + fp + fn + tn), rows: tp + fp + fn + tn };
}

/** Compares the figures on new rows with the held-out ones, and gives a verdict only if they are clearly worse. */
function degradationOf(
  then: Performance,
  tuned: Performance | undefined,
  now: Performance,
  flagged: Share,
  objective?: Objective,
): Diagnostic | undefined {
  const fall = (
    code: 'verdict-retrain' | 'verdict-threshold',
    name: string,
    shareOf: (figures: Performance) => Share,
  ): Diagnostic | undefined => {
    const [baseline, value] = [then, now].map(shareOf);
    return hasFallen(baseline, value)
      ? warning(code, { name, value: value.value, baseline: baseline.value })
      : undefined;
  };
  if (enoughPositives(now.tp + now.fn)) {
    const goal = objective?.goal === 'recall' || objective?.goal === 'precision' ? objective.goal : 'f1';
    const atThreshold = (counts: Performance): Share => ({
      value: confusionMetrics(counts)[goal] ?? 0,
      rows: counts.tp + (goal === 'precision' ? counts.fp : counts.fn),
    });
    return (
      fall('verdict-retrain', 'average precision', ({ averagePrecision, tp, fn }) => ({
        value: averagePrecision ?? NaN,
        rows: tp + fn,
      })) ??
      (tuned && fall('verdict-threshold', goal === 'f1' ? 'F1' : goal, atThreshold))
    );
  }
  if (!tuned || flagged.rows < ROWS_TO_TELL) return undefined;
  const before = flaggedIn(tuned);
  const [more, fewer] = before.value > flagged.value ? [before, flagged] : [flagged, before];
  const moved = more.value >= FLAGGED_FACTOR * fewer.value && hasFallen(more, fewer, FLAGGED_STANDARD_ERRORS);
  return moved
    ? warning('verdict-retrain', { name: 'share of rows flagged', value: flagged.value, baseline: before.value })
    : undefined;
}

/** Keeps the probability and the label of each row that has a label, if the model has two classes. */
function labelSink(
  { target, classes }: SavedModel,
  source: TableSource,
  into: { scores: number[]; labels: number[] },
): TableSink {
  const hasLabels = classes.length === 2 && nameFinder(source.columns.map(({ name }) => name))(target) >= 0;
  const levels = classes.map(({ label }) => label);
  const reader = hasLabels
    ? new SpecReader([{ name: target, kind: 'categorical', levels, spelling: { type: 'text' } }], source)
    : undefined;
  const blank = levels.indexOf(BLANK_LABEL);
  const againstRest = levels[0] === `not ${levels[1]}`;
  return {
    async write(parts) {
      for await (const {
        batch,
        added: [probabilities],
      } of parts as AsyncIterable<OutputRows>) {
        reader?.read(batch)[0].values.forEach((level, row) => {
          if (Number.isNaN(level) && blank < 0) return;
          if (level === levels.length && !againstRest)
            throw new InputError('unknown-test-label', {
              line: batch.lines[row],
              label: textOf(batch.rows([row])[0][reader.plans[0].position]),
              labels: levels,
            });
          into.scores.push(probabilities[row] as number);
          into.labels.push(Number((Number.isNaN(level) ? blank : level) === 1));
        });
      }
      return [];
    },
  };
}
