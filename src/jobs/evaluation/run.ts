// One evaluation's dataset and splits, which are the same for all its methods.
import { word } from '../../diagnostics/diagnostic';
import { showDate } from '../../engine/checks/distribution';
import { scoredClasses, type Dataset } from '../../engine/dataset/dataset';
import { withDuplicates } from '../../engine/dataset/duplicates';
import type { Executor } from '../../engine/executor';
import type { TestedModel } from '../../engine/explain/importance';
import { projectBalancing, type ProjectedRow } from '../../engine/explain/projection';
import type { Model } from '../../engine/learners/model';
import { indices } from '../../engine/math/arrays';
import { extent, sum } from '../../engine/math/statistics';
import type { Pipeline } from '../../engine/methods/pipeline';
import { defaultObjective } from '../../engine/metrics/objective';
import { crossValidate, type CrossValidation, type GivenScores } from '../../engine/validation/cross-validate';
import { planSplits, type SplitPlan } from '../../engine/validation/plan';
import { sidesOf, type TrainTestSplit } from '../../engine/validation/splitters';
import type { Report } from '../../protocol/report/report';
import type { JobControl } from '../control';
import type { Loaded } from '../loading/load';
import type { RunOptions } from '../options';

/** Column importance uses the models of at most this many splits, and stops adding splits at this many test rows. */
const FOR_IMPORTANCE = { splits: 5, rows: 20_000 };

export interface Run {
  readonly loaded: Loaded;
  readonly data: Dataset;
  readonly plan: SplitPlan;
  readonly options: RunOptions;
  readonly executor: Executor;
  readonly keepsModels?: boolean;
}

/** What the report needs from a fit besides its scores. */
export interface FromFit {
  readonly projection?: ProjectedRow[];
  readonly tested?: TestedModel;
  /** The first repeat's models are kept if the run is to give reasons. */
  readonly model?: Model;
}

/** Another tool's scores, which are ranked as a method. */
export interface ScoreColumn extends GivenScores, Pick<Pipeline, 'id' | 'name' | 'balances' | 'unbalanced'> {}

export type Validated = CrossValidation<Pipeline | ScoreColumn, FromFit>;

export async function setUpRun(loaded: Loaded, options: RunOptions, executor: Executor): Promise<Run> {
  const data = await withDuplicates(loaded.data, executor);
  const {
    classes,
    positive,
    givenFolds,
    testFrom,
    summary: { target },
  } = loaded;
  const columns = { target, timeColumn: loaded.timeColumn?.name, groupColumn: loaded.groupColumn?.name };
  return {
    loaded,
    data,
    plan: planSplits(data, { ...options, ...columns, classes, positive, givenFolds, testFrom }),
    options,
    executor,
  };
}

/** What the report says about the splits. */
export function validationOf({ plan, loaded }: Run): Report['validation'] {
  return {
    scheme: plan.scheme,
    description: word(plan.description),
    repeats: plan.repeats,
    splits: plan.splits.map((split) => ({
      trainRows: sum(split.trainCounts),
      testRows: sum(split.testCounts),
      testPositives: split.testCounts[loaded.positive],
      ...(plan.scheme === 'time' && { period: periodOf(split, loaded) }),
    })),
    noSkill: plan.noSkill,
    notes: plan.diagnostics.filter(({ severity }) => severity === 'note').map(word),
  };
}

function periodOf(split: TrainTestSplit, { data, timeColumn }: Loaded): string {
  const { min, max } = extent(data.times!, sidesOf(split).test);
  const whole = extent(data.times!, indices(data.labels.length));
  const show = (time: number): string => (timeColumn?.date ? showDate(time, whole) : String(time));
  return min === max ? show(min) : `${show(min)} to ${show(max)}`;
}

export function validate(
  run: Run,
  pipelines: readonly Validated['estimator'][],
  { onProgress }: JobControl,
  onFinished?: (result: Validated) => void,
): Promise<Validated[]> {
  const { data, plan, options, executor, loaded } = run;
  const pictured = scoredClasses(loaded.classes.length).indexOf(loaded.positive);
  const forImportance = options.importance ? splitsForImportance(run) : [];
  return crossValidate<Validated['estimator'], FromFit>(
    pipelines,
    data,
    plan,
    {
      seed: options.seed,
      objective: options.optimize ?? defaultObjective,
      inspect: async ({ model, example }, { split, scoredClass, trainSet, test }) => ({
        projection:
          split === 0 && scoredClass === pictured && example ? projectBalancing(trainSet, await example()) : undefined,
        tested: forImportance.includes(split) ? { model, data: trainSet.data, rows: test } : undefined,
        model: run.keepsModels && plan.splits[split].repeat === plan.splits[0].repeat ? model : undefined,
      }),
      onFinished,
      onProgress: (fraction, { name }) => onProgress?.({ fraction, message: `Evaluating ${name}` }),
    },
    executor,
  );
}

function splitsForImportance({ plan, loaded }: Run): number[] {
  const chosen: number[] = [];
  let rows = 0;
  for (const [split, { testCounts }] of plan.splits.entries()) {
    if (testCounts[loaded.positive] === 0 || chosen.length >= FOR_IMPORTANCE.splits || rows >= FOR_IMPORTANCE.rows)
      continue;
    chosen.push(split);
    rows += sum(testCounts);
  }
  return chosen;
}
