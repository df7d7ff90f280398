import { formatFigure } from '../../src/diagnostics/wording';
import type { Run } from '../support/command';
import { code, megabytes, seconds, table, times } from '../support/markdown';
import { evaluateSet, figure, scoreOf, type Cost } from '../support/ours';
import { peerSeconds, runPeer, type PeerCost } from '../support/peers';
import { splitLabel, type Split } from '../support/tables';

export const SPEED_SETS = ['yeast4', 'mammography', 'satimage', 'scene', 'adult', 'large'];

/** Where five folds would take the peer over a minute. The random forest, the main yardstick, always runs whole. */
const ONE_SPLIT: Partial<Record<string, string[]>> = {
  'kde-ensemble': ['satimage', 'scene', 'adult', 'large'],
  'smote-bagging': ['satimage', 'scene', 'adult', 'large'],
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
}

export function measurePair(run: Run, set: string, method: string): Pair {
  const split = ONE_SPLIT[method]?.includes(set) ? 'holdout' : 'folds';
  const peer = runPeer(run, 'speed', set, method, split);
  const { result, ...cost } = evaluateSet(run, set, split, { methods: [method] });
  return {
    set,
    method,
    split,
    rows: result.dataset.rows,
    peer: { ...peer, averagePrecision: figure(peer.metrics, 'averagePrecision') },
    ours: { ...cost, averagePrecision: scoreOf(result, method, 'averagePrecision') },
  };
}

export const speedUp = ({ peer, ours }: { peer: Cost; ours: Cost }): number => peer.seconds / ours.seconds;

export const COST_HEADER = ['Peer s', 'Our s', 'Ratio', 'Peer MB', 'Our MB'];

export function costCells(peer: PeerCost, ours: Cost): string[] {
  const ratio = times(speedUp({ peer, ours }));
  return [peerSeconds(peer), seconds(ours.seconds), ratio, megabytes(peer.peakBytes), megabytes(ours.peakBytes)];
}

export function pairTable(pairs: readonly Pair[]): string {
  const rows = pairs.map(({ set, method, split, peer, ours }) => [
    code(method),
    splitLabel(set, split),
    ...costCells(peer, ours),
    formatFigure(peer.averagePrecision),
    formatFigure(ours.averagePrecision),
  ]);
  return table(['Method', 'Table', ...COST_HEADER, 'Peer AP', 'Our AP'], rows, 2);
}
