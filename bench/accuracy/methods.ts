import type { Section } from '../support/command';
import { code } from '../support/markdown';
import { scoreTable, type ScoreColumn } from '../support/score-table';
import { setsIn } from '../support/tables';
import { ourScore, PAPER_METHODS, recordedScore } from './scores';

/** Our tree methods and their recorded counterparts. */
const TREE_PEERS = {
  'random-forest': 'random-forest',
  'extra-trees': 'extra-trees',
  'balanced-forest': 'balanced-forest',
  boosting: 'lightgbm',
};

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

export const ekrForestScores: Section = (run) =>
  scoreTable(
    setsIn(run, 'keel'),
    run.methods(['ekr', 'ekr-forest']).flatMap((id): ScoreColumn[] => [
      [`${code(id)} AP`, (set) => ourScore(run, set, id, 'averagePrecision')],
      ['ROC AUC', (set) => ourScore(run, set, id, 'rocAuc')],
      ['G-mean', (set) => ourScore(run, set, id, 'gMean')],
    ]),
  );

export const keelScores: Section = (run) =>
  scoreTable(setsIn(run, 'keel'), [
    ...run.methods(['ekr']).map((id): ScoreColumn => [`${code(id)} G-mean`, (set) => ourScore(run, set, id, 'gMean')]),
    ...run.methods(PAPER_METHODS).map((id): ScoreColumn => [code(id), (set) => ourScore(run, set, id, 'rocAuc')]),
  ]);
