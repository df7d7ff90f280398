import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { formatFigure } from '../../src/diagnostics/wording';
import { defaultBudget, type Budget } from '../../src/engine/executor';
import { pipelineFor } from '../../src/engine/methods/registry';
import { papersObjective } from '../../src/engine/metrics/objective';
import type * as formats from '../../src/io/formats';
import type * as jobs from '../../src/jobs/evaluate';
import type * as pool from '../../src/runtime/pool';
import type { Run, Section } from '../support/command';
import { code, signed, table, times } from '../support/markdown';
import { scoreOf, TARGET } from '../support/ours';
import { cacheFolder } from '../support/python';
import { tablePath } from '../support/tables';

const FACTOR = 10;
/** A bag's default cap depends on the table, so it is raised to a fixed size. */
const RAISED_BAG = 200_000;
/** Enough to compare the two settings, and few enough that the larger ends soon. */
const MEMBERS = 25;

/** Each method that samples rows, with tables large enough that it does. */
const CASES: Record<string, string[]> = {
  auto: ['tall', 'large'],
  ekr: ['adult', 'large'],
  'ekr-svm': ['adult'],
  'ekr-knn': ['adult'],
  'kde-ensemble': ['tall', 'large'],
  'smote-bagging': ['tall', 'large'],
  boosting: ['tall', 'large'],
  'random-forest': ['tall', 'large'],
  'extra-trees': ['tall', 'large'],
  cbu: ['adult'],
  svm: ['mammography'],
  knn: ['adult'],
  logistic: ['large'],
  'adasyn+boosting': ['adult'],
  'smote+logistic': ['large'],
};

type Engine = Pick<typeof jobs, 'evaluateOn'> & Pick<typeof pool, 'withExecutor'> & Pick<typeof formats, 'openSource'>;

/** A build that exports what a budget can be given to. Unbundled, the source runs several times slower. */
function buildEngine(): Engine {
  const outfile = join(cacheFolder(''), 'engine.cjs');
  const contents = `export * from './jobs/evaluate'; export * from './runtime/pool'; export * from './io/formats';`;
  buildSync({ stdin: { contents, resolveDir: join(__dirname, '../../src') }, bundle: true, platform: 'node', outfile });
  return createRequire(__filename)(outfile);
}

async function measure(engine: Engine, run: Run, id: string, set: string, factor: number) {
  console.error(`ours  ${set} ${id} with limits × ${factor}`);
  const method = pipelineFor(id).method.step;
  const options: Partial<Record<string, { default: unknown }>> = method.options;
  const settings = {
    ...(options.maxRows && { maxRows: factor * Number(options.maxRows.default) || (factor > 1 ? RAISED_BAG : 0) }),
    ...(options.members?.default === 100 && { members: MEMBERS }),
  };
  const budget = Object.fromEntries(
    Object.entries(defaultBudget).map(([name, limit]) => [name, factor * limit]),
  ) as Budget;
  const request = {
    ...TARGET,
    methods: [id],
    set: { [method.id]: settings },
    holdout: 0.2,
    optimize: papersObjective,
    exclude: ['fold'],
    seed: 1,
  };
  const start = process.cpuUsage();
  const source = await engine.openSource(tablePath(run, set), {});
  const report = await engine.withExecutor(
    { threads: 1 },
    (executor) => engine.evaluateOn(executor, source, request, {}),
    { budget },
  );
  const scores = [scoreOf(report, id, 'averagePrecision'), scoreOf(report, id, 'gMean')];
  return { scores, time: process.cpuUsage(start).user };
}

export const sampling: Section = async (run) => {
  const engine = buildEngine();
  const rows = [];
  for (const id of run.methods(Object.keys(CASES))) {
    for (const set of run.sets(CASES[id])) {
      const [usual, raised] = [await measure(engine, run, id, set, 1), await measure(engine, run, id, set, FACTOR)];
      const scores = usual.scores.flatMap((score, i) => [formatFigure(score), signed(raised.scores[i] - score)]);
      rows.push([code(id), set, ...scores, times(raised.time / usual.time)]);
    }
  }
  return table(['Method', 'Table', 'AP', 'Change', 'G-mean', 'Change', 'CPU time'], rows, 2);
};
