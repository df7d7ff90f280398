import { metricCatalog, type MetricId } from '../../src/engine/metrics/catalog';
import type { Run, Section } from '../support/command';
import { code, table, verdict } from '../support/markdown';
import { mean } from '../support/means';
import { figure } from '../support/ours';
import { scoreTable, type ScoreColumn } from '../support/score-table';
import { setsIn } from '../support/tables';
import { ourScore, recordedScore, tunedTrees } from './scores';

/** A mean to reach: a number, or a peer's mean over the same sets. */
type Bar = number | { readonly name: string; readonly score: (run: Run, set: string, metric: MetricId) => number };
type Target = readonly [method: string, metric: MetricId, bar: Bar];

const near = (peer: string, allowance: number): Bar => ({
  name: `${peer} − ${allowance}`,
  score: (_, set, metric) => recordedScore(set, peer, metric) - allowance,
});
const TUNED: Bar = { name: 'tuned extra trees', score: (run, set, metric) => figure(tunedTrees(run, set), metric) };

/** Our tree methods and their recorded counterparts. */
const TREE_PEERS = {
  'random-forest': 'random-forest',
  'extra-trees': 'extra-trees',
  'balanced-forest': 'balanced-forest',
  boosting: 'lightgbm',
};

const ALL_SETS: Target[] = [
  ['auto', 'averagePrecision', 0.701],
  ['auto', 'rocAuc', 0.927],
  ['auto', 'gMean', 0.855],
  ['auto', 'gMean', TUNED],
  ['auto', 'f1', 0.635],
  ['auto', 'f1', TUNED],
  ['extra-trees', 'averagePrecision', near('extra-trees', 0.005)],
  ['balanced-forest', 'averagePrecision', near('balanced-forest', 0.005)],
  ['boosting', 'averagePrecision', near('lightgbm', 0.005)],
];

const KEEL_SETS: Target[] = [
  ['random-forest', 'averagePrecision', near('random-forest', 0.01)],
  ['ekr', 'gMean', 0.825],
  ['ekr', 'rocAuc', 0.88],
  ['ekr-svm', 'rocAuc', 0.9],
  ['ekr-knn', 'rocAuc', 0.89],
  ['ekr-nb', 'rocAuc', 0.83],
  ['kde-ensemble', 'rocAuc', 0.915],
  ['under-bagging', 'rocAuc', 0.876],
  ['smote-bagging', 'rocAuc', 0.88],
  ['rus-boost', 'rocAuc', 0.86],
  ['cbu', 'rocAuc', 0.8],
];

const wanted = (run: Run, targets: readonly Target[]): Target[] =>
  targets.filter(([method]) => run.methods([method]).length > 0);

function targetRows(run: Run, targets: readonly Target[], sets: readonly string[]): (string | number)[][] {
  if (sets.length === 0) return [];
  return wanted(run, targets).map(([method, metric, bar]) => {
    const ours = mean(sets.map((set) => ourScore(run, set, method, metric)));
    const needed = typeof bar === 'number' ? bar : mean(sets.map((set) => bar.score(run, set, metric)));
    const source = typeof bar === 'number' ? 'fixed' : bar.name;
    return [
      code(method),
      metricCatalog[metric].name,
      source,
      sets.length,
      needed.toFixed(4),
      ours.toFixed(4),
      verdict(ours >= needed),
    ];
  });
}

export const accuracyTargets: Section = (run) =>
  table(
    ['Method', 'Metric', 'Target from', 'Sets', 'Target', 'Ours', 'Result'],
    [...targetRows(run, ALL_SETS, setsIn(run, 'keel', 'uci')), ...targetRows(run, KEEL_SETS, setsIn(run, 'keel'))],
    3,
  );

export const treeScores: Section = (run) =>
  scoreTable(
    setsIn(run, 'keel', 'uci'),
    Object.entries(TREE_PEERS)
      .filter(([method]) => run.methods([method]).length > 0)
      .flatMap(([method, peer]): ScoreColumn[] => [
        [code(method), (set) => ourScore(run, set, method, 'averagePrecision')],
        ['Peer', (set) => recordedScore(set, peer, 'averagePrecision')],
      ]),
  );

export const keelScores: Section = (run) =>
  scoreTable(
    setsIn(run, 'keel'),
    wanted(run, KEEL_SETS)
      .filter(([, metric]) => metric !== 'averagePrecision')
      .map(([method, metric]) => [
        code(method) + (metric === 'gMean' ? ' G-mean' : ''),
        (set) => ourScore(run, set, method, metric),
      ]),
  );
