import { formatFigure } from '../../src/diagnostics/wording';
import { sum } from '../../src/engine/math/statistics';
import type { MetricId } from '../../src/engine/metrics/catalog';
import type { Run, Section } from '../support/command';
import { paragraphs, seconds, signed, table, times } from '../support/markdown';
import { mean } from '../support/means';
import { evaluateSet, figure, scoreOf } from '../support/ours';
import { peerSeconds, runPeer } from '../support/peers';
import { scoreTable } from '../support/score-table';
import { setsIn, splitLabel } from '../support/tables';
import { autoRun, ourScore, recordedScore, tunedTrees } from './scores';

const MIXED_SETS = ['telco', 'bank', 'ai4i', 'adult', 'mixed-5', 'mixed-12', 'mixed-25', 'mixed-50', 'mixed-86'];
const BUSINESS_SETS = ['bank_exits', 'home_equity', 'hotel', 'insurance_claims', 'marketing', 'readmission'];

const ifWanted = (run: Run, sets: string[]): string[] => (run.methods(['auto']).length > 0 ? sets : []);

export const autoScores: Section = (run) => {
  const ours = (metric: MetricId) => (set: string) => ourScore(run, set, 'auto', metric);
  const recorded = (peer: string, metric: MetricId) => (set: string) => recordedScore(set, peer, metric);
  const tuned = (metric: MetricId) => (set: string) => figure(tunedTrees(run, set), metric);
  return scoreTable(ifWanted(run, setsIn(run, 'keel', 'uci')), [
    ['`auto` AP', ours('averagePrecision')],
    ['CatBoost', recorded('catboost', 'averagePrecision')],
    ['Best peer', recorded('best', 'averagePrecision')],
    ['`auto` ROC AUC', ours('rocAuc')],
    ['Best peer', recorded('best', 'rocAuc')],
    ['`auto` G-mean', ours('gMean')],
    ['Tuned trees', tuned('gMean')],
    ['`auto` F1', ours('f1')],
    ['Tuned trees', tuned('f1')],
  ]);
};

export const businessTables: Section = (run) => {
  const recorded = (peer: string) => (set: string) => recordedScore(set, peer, 'averagePrecision');
  return scoreTable(ifWanted(run, run.sets(BUSINESS_SETS)), [
    ['`auto` AP', (set) => ourScore(run, set, 'auto', 'averagePrecision')],
    ['CatBoost', recorded('catboost')],
    ['AutoGluon', recorded('autogluon')],
    ['EBM', recorded('additive')],
    ['Best peer', recorded('best')],
  ]);
};

export const autoTime: Section = (run) => {
  const measured = ifWanted(run, setsIn(run, 'keel', 'uci')).map((set) => {
    // The folds are alike in size, so one of them times CatBoost for all five.
    const fold = runPeer(run, 'accuracy', set, 'catboost', 'holdout');
    return { label: set, peer: { ...fold, seconds: 5 * fold.seconds }, ours: autoRun(run, set, 'gmean').seconds };
  });
  if (measured.length === 0) return '';
  const total = {
    label: '**Total**',
    peer: { seconds: sum(measured.map(({ peer }) => peer.seconds)), quiet: measured.every(({ peer }) => peer.quiet) },
    ours: sum(measured.map(({ ours }) => ours)),
  };
  const rows = [...measured, total].map(({ label, peer, ours }) => [
    label,
    peerSeconds(peer),
    seconds(ours),
    times(peer.seconds / ours),
  ]);
  return table(['Set', 'CatBoost s', '`auto` s', 'Ratio'], rows);
};

export const mixedTables: Section = (run) => {
  const measured = ifWanted(run, run.sets(MIXED_SETS)).map((set) => {
    const split = set === 'adult' ? 'holdout' : 'folds';
    const peer = runPeer(run, 'accuracy', set, 'catboost', split);
    const ours = evaluateSet(run, set, split, { methods: ['auto'] });
    const scores = [figure(peer.metrics, 'averagePrecision'), scoreOf(ours.result, 'auto', 'averagePrecision')];
    const gain = scores[1] - scores[0];
    return {
      gain,
      row: [
        splitLabel(set, split),
        ...scores.map(formatFigure),
        signed(gain),
        peerSeconds(peer),
        seconds(ours.seconds),
      ],
    };
  });
  if (measured.length === 0) return '';
  const gain = mean(measured.map((set) => set.gain));
  return paragraphs(
    table(
      ['Table', 'CatBoost AP', '`auto` AP', 'Difference', 'CatBoost s', '`auto` s'],
      measured.map(({ row }) => row),
    ),
    `The mean difference is ${signed(gain)}.`,
  );
};
