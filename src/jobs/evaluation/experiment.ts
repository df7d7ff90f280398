import type { Column } from '../../engine/dataset/dataset';
import { oneVsRest, scoredClasses } from '../../engine/metrics/confusion';
import { findKinship } from '../../engine/validation/kinship';
import type { JobControl, Runners } from '../job';
import type { Prepared } from '../load';
import { threadsOf } from '../pool';
import type { RunOptions } from './options';
import { planSplits, type Plan } from './plan';
import type { Rows } from './schemes';

/** A table with its splits: all that is the same for every method of a run. */
export interface Experiment {
  readonly columns: readonly Column[];
  /** For each scored class, its labels against the rest. A two-class target scores only its positive class. */
  readonly labels: readonly Uint8Array[];
  readonly rows: Rows;
  /** Each row's line in its file. */
  readonly lines: ArrayLike<number>;
  readonly plan: Plan;
  readonly options: RunOptions;
  readonly runners: Runners;
  readonly threads: number;
  readonly signal?: AbortSignal;
}

export async function setUpExperiment(
  prepared: Prepared,
  options: RunOptions,
  runners: Runners,
  control: JobControl,
): Promise<Experiment> {
  const { columns, classOf, lines, summary, folds, groups, times, testFrom } = prepared;
  const names = summary.classes.map(({ label }) => label);
  const rows: Rows = {
    classOf,
    classCount: names.length,
    labels: names,
    rareClass: names.length > 2 ? names.indexOf(summary.positiveLabel) : 1,
    kinship: await findKinship(columns, runners(0), groups),
    folds,
    times,
    testFrom,
  };
  const labels = scoredClasses(names.length).map((c) => oneVsRest(classOf, c));
  return {
    columns,
    labels,
    rows,
    lines,
    plan: planSplits(rows, options, options.seed),
    options,
    runners,
    threads: threadsOf(control),
    signal: control.signal,
  };
}
