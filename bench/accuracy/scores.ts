import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { MetricId, Metrics } from '../../src/engine/metrics/catalog';
import type { Report } from '../../src/protocol/report/report';
import type { Run } from '../support/command';
import { once } from '../support/once';
import { evaluateSet, figure, scoreOf } from '../support/ours';
import { runPeer } from '../support/peers';
import { setsIn } from '../support/tables';

export const PAPER_METHODS = [
  'ekr',
  'ekr-forest',
  'ekr-svm',
  'ekr-knn',
  'ekr-nb',
  'kde-ensemble',
  'under-bagging',
  'smote-bagging',
  'rus-boost',
  'cbu',
];
/** Only these are shown for the KEEL sets. On the UCI sets every method runs, for its calibration. */
const KEEL_METHODS = [...PAPER_METHODS, 'random-forest', 'extra-trees', 'balanced-forest', 'boosting'];
const OTHER_METHODS = [
  ...KEEL_METHODS,
  'additive',
  'self-paced',
  'tree',
  'c45',
  'svm',
  'naive-bayes',
  'knn',
  'logistic',
];
export const ALL_METHODS = ['auto', ...OTHER_METHODS];

/** `auto` runs alone, because it is timed. */
export const autoRun = once((run, set: string, goal: 'gmean' | 'f1') =>
  evaluateSet(run, set, 'folds', { methods: ['auto'], optimize: { goal } }),
);

const otherRun = once((run, set: string) => {
  const methods = run.methods(setsIn(run, 'keel').includes(set) ? KEEL_METHODS : OTHER_METHODS);
  return evaluateSet(run, set, 'folds', { methods });
});

export function reportOf(run: Run, set: string, method: string, goal: 'gmean' | 'f1' = 'gmean'): Report {
  return (method === 'auto' ? autoRun(run, set, goal) : otherRun(run, set)).result;
}

export const ourScore = (run: Run, set: string, method: string, metric: MetricId): number =>
  scoreOf(reportOf(run, set, method, metric === 'f1' ? 'f1' : 'gmean'), method, metric);

export const tunedTrees = once(
  // Only its scores are used, and a busy machine does not change them.
  (run, set: string) => runPeer({ ...run, retryUnder: 0 }, 'accuracy', set, 'tuned-extra-trees', 'folds').metrics,
);

type Recorded = Partial<Metrics> & { set: string; peer: string };

const recorded = ['peer-scores.csv', 'business-peer-scores.csv'].flatMap(
  (file) =>
    Papa.parse<Recorded>(readFileSync(join(__dirname, file), 'utf8'), { header: true, dynamicTyping: true }).data,
);

/** A recorded peer's score on the fixed folds. `best` is whichever peer did best on that set. */
export function recordedScore(set: string, peer: string, metric: MetricId): number {
  const rows = recorded.filter((row) => row.set === set && (peer === 'best' || row.peer === peer));
  if (rows.length === 0) throw new Error(`No score is recorded for ${peer} on ${set}.`);
  return Math.max(...rows.map((row) => figure(row, metric)));
}
