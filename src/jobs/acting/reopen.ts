// Taking up a finished run again, from its table and its kept scores.
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../diagnostics/diagnostic';
import type { Executor } from '../../engine/executor';
import { pipelineFor } from '../../engine/methods/registry';
import { sidesOf } from '../../engine/validation/splitters';
import type { Source } from '../../io/formats';
import type { TableSource } from '../../io/table-source';
import type { Report } from '../../protocol/report/report';
import { withExecutor } from '../../runtime/pool';
import type { JobControl } from '../control';
import { loadWithoutScores, readNamedColumns, testedSource, type NamedColumns } from '../evaluation/named-columns';
import { testedRowsOf, type MethodScores, type TestedRows } from '../evaluation/predictions';
import { setUpRun, validate, type Run, type Validated } from '../evaluation/run';
import { openWhole } from '../loading/load';
import { checkEvaluateOptions, type RunOptions } from '../options';
import { readKeptScores } from './kept-scores';

/** Where a run's files are now. */
export interface RunFiles {
  readonly table: Source;
  readonly test?: string;
  readonly scores: string;
}

export interface Reopened {
  readonly run: Run;
  /** The table that holds the tested rows. */
  readonly source: TableSource;
  readonly tested: TestedRows;
  readonly named: NamedColumns;
  readonly methods: readonly MethodScores[];
  scoresOf(id: string): MethodScores;
  /** The method with its folds' models. They are not kept on the disk, so the first call fits them again. */
  refit(id: string): Promise<Validated>;
}

interface Held extends Pick<Run, 'loaded' | 'data' | 'plan'> {
  readonly scores: string;
  readonly methods: MethodScores[];
  fitted?: Validated;
}

/** The last run stays in memory, since one question about it is usually followed by another. */
let held: Held | undefined;

/** Runs `job` on the report's run, under the report's options. A table that has changed since is refused. */
export function withReopened<T>(
  report: Report,
  files: RunFiles,
  control: JobControl,
  job: (reopened: Reopened) => Promise<T>,
): Promise<T> {
  const options = checkEvaluateOptions({ ...report.options, test: files.test });
  return withExecutor(control, async (executor) => {
    const table = await openWhole(files.table, options, control);
    await requireUnchanged(table, report.source);
    const isHeld = held?.scores === files.scores;
    const own = isHeld ? held! : await load(table, files.scores, options, executor, control);
    const run: Run = { loaded: own.loaded, data: own.data, plan: own.plan, options, executor, keepsModels: true };
    const source = await testedSource(table, run);
    if (report.testSource) await requireUnchanged(source, report.testSource);
    if (!isHeld && !own.methods.every((method) => fitsSplits(method, run))) throw new InputError('run-not-reproduced');
    held = own;

    const tested = testedRowsOf(run);
    const scoresOf = (id: string): MethodScores => {
      const found = own.methods.find(({ estimator }) => estimator.id === id);
      if (!found) throw new InputError('scores-not-kept');
      return found;
    };
    const refit = async (id: string): Promise<Validated> =>
      own.fitted?.estimator.id === id ? own.fitted : (own.fitted = await fitAgain(scoresOf(id), run, control));
    const named = await readNamedColumns(table, tested, run);
    return job({ run, source, tested, named, methods: own.methods, scoresOf, refit });
  });
}

async function requireUnchanged(source: TableSource, { sha256 }: Report['source']): Promise<void> {
  if (sha256 !== (await source.sha256())) throw new InputError('changed-since-run', { file: source.name });
}

async function load(
  table: TableSource,
  scores: string,
  options: RunOptions,
  executor: Executor,
  control: JobControl,
): Promise<Held> {
  const methods = await readKeptScores(scores);
  const { loaded, data, plan } = await setUpRun(
    await loadWithoutScores(table, options, executor, control),
    options,
    executor,
  );
  return { scores, methods, loaded, data, plan };
}

function fitsSplits({ folds }: MethodScores, { plan: { splits } }: Run): boolean {
  return (
    folds.length === splits.length &&
    folds.every(
      ({ classes: [{ outOfFold }] }, s) => !outOfFold || isDeepStrictEqual(outOfFold.rows, sidesOf(splits[s]).test),
    )
  );
}

/** Fits are deterministic. The scores are still compared, so that a reason is never from another model than its row's. */
async function fitAgain(kept: MethodScores, run: Run, { onProgress }: JobControl): Promise<Validated> {
  const { plan, options } = run;
  const splits = plan.splits.filter(({ repeat }) => repeat === plan.splits[0].repeat);
  const [fitted] = await validate(
    { ...run, plan: { ...plan, splits } },
    [pipelineFor(kept.estimator.id, options.set)],
    { onProgress: ({ fraction }) => onProgress?.({ fraction, message: 'Fitting each fold’s model again' }) },
  );
  if (fitted.failure) throw fitted.failure.cause;
  const scoresIn = ({ folds }: MethodScores, s: number): unknown => folds[s].classes[0].outOfFold?.scores;
  if (!splits.every((_, s) => isDeepStrictEqual(scoresIn(fitted, s), scoresIn(kept, s))))
    throw new InputError('run-not-reproduced');
  return fitted;
}
