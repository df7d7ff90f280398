import { formatFigure } from '../../src/diagnostics/wording';
import type { Run } from '../support/command';
import { code, megabytes, seconds, table, times } from '../support/markdown';
import { evaluateFile, figure, onPeersSplits, scoreOf, type Cost } from '../support/ours';
import { peerSeconds, runPeer, type PeerCost } from '../support/peers';
import { splitLabel, type Split } from '../support/tables';
import { warmEvaluation } from '../support/warm';

export const SPEED_SETS = ['yeast4', 'mammography', 'satimage', 'scene', 'adult', 'large'];

/** Where five folds would take the peer over a minute. */
const ONE_SPLIT: Partial<Record<string, string[]>> = {
  'kde-ensemble': ['satimage', 'scene', 'adult', 'large'],
  'smote-bagging': ['satimage', 'scene', 'adult', 'large'],
  'random-forest': ['large'],
  'extra-trees': ['large'],
};

type Scored = { readonly averagePrecision: number };

/** One method on one table, by the peer and by us. */
export interface Pair {
  readonly set: string;
  readonly method: string;
  readonly split: Split;
  readonly rows: number;
  readonly peer: PeerCost & Scored;
  readonly ours: Cost & Scored;
  readonly warm: number;
}

export function measurePair(run: Run, set: string, method: string): Pair {
  const split = ONE_SPLIT[method]?.includes(set) ? 'holdout' : 'folds';
  const peer = runPeer(run, 'speed', set, method, split);
  const job = onPeersSplits(run, set, split, { methods: [method] });
  const { result, ...cost } = evaluateFile(...job);
  return {
    set,
    method,
    split,
    rows: result.dataset.rows,
    peer: { ...peer, averagePrecision: figure(peer.metrics, 'averagePrecision') },
    ours: { ...cost, averagePrecision: scoreOf(result, method, 'averagePrecision') },
    warm: warmEvaluation(...job),
  };
}

export const speedUp = ({ peer, ours }: { peer: Cost; ours: Cost }): number => peer.seconds / ours.seconds;

export const warmSpeedUp = ({ peer, warm }: { peer: Cost; warm: number }): number => peer.seconds / warm;

export const COST_HEADER = ['Peer s', 'Cold s', 'Warm s', 'Cold ratio', 'Warm ratio', 'Peer MB', 'Our MB'];

export function costCells(costs: { peer: PeerCost; ours: Cost; warm: number }): string[] {
  const { peer, ours, warm } = costs;
  return [
    peerSeconds(peer),
    ...[ours.seconds, warm].map(seconds),
    ...[speedUp(costs), warmSpeedUp(costs)].map(times),
    ...[peer.peakBytes, ours.peakBytes].map(megabytes),
  ];
}

export function pairTable(pairs: readonly Pair[]): string {
  const rows = pairs.map(({ set, method, split, peer, ours, warm }) => [
    code(method),
    splitLabel(set, split),
    ...costCells({ peer, ours, warm }),
    formatFigure(peer.averagePrecision),
    formatFigure(ours.averagePrecision),
  ]);
  return table(['Method', 'Table', ...COST_HEADER, 'Peer AP', 'Our AP'], rows, 2);
}
