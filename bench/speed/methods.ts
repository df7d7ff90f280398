import type { Run, Section } from '../support/command';
import { code, paragraphs, signed, table, times } from '../support/markdown';
import { geometricMean, mean } from '../support/means';
import { measurePair, pairTable, SPEED_SETS, speedUp, warmSpeedUp, type Pair } from './pair';

const ENSEMBLES = [
  'random-forest',
  'extra-trees',
  'kde-ensemble',
  'balanced-forest',
  'under-bagging',
  'smote-bagging',
  'rus-boost',
];
const EKR = ['ekr', 'ekr-svm', 'ekr-nb', 'ekr-knn'];
const METHODS = [...ENSEMBLES, 'boosting', ...EKR];

type Group = readonly [name: string, covers: (pair: Pair) => boolean];

const only = (id: string): Group => [code(id), ({ method }) => method === id];

const GROUPS: Group[] = [
  ['The seven tree ensembles', ({ method }) => ENSEMBLES.includes(method)],
  ...ENSEMBLES.map(only),
  // LightGBM's defaults fail on the largest table, which would swamp a mean over all six.
  ['`boosting` from 100,000 rows', ({ method, rows }) => method === 'boosting' && rows >= 100_000],
  ['`boosting` below that', ({ method, rows }) => method === 'boosting' && rows < 100_000],
  ...EKR.map(only),
];

function measureAll(run: Run, methods: readonly string[], sets: readonly string[]): Pair[] {
  return run.methods(methods).flatMap((method) => run.sets(sets).map((set) => measurePair(run, set, method)));
}

function summaryTable(measured: readonly Pair[]): string {
  const rows = GROUPS.filter(([, covers]) => measured.some(covers)).map(([name, covers]) => {
    const covered = measured.filter(covers);
    const ratios = covered.map(warmSpeedUp);
    const gain = mean(covered.map(({ ours, peer }) => ours.averagePrecision - peer.averagePrecision));
    return [
      name,
      times(geometricMean(covered.map(speedUp))),
      times(geometricMean(ratios)),
      times(Math.min(...ratios)),
      signed(gain),
    ];
  });
  return table(['Work', 'Cold', 'Warm', 'Lowest warm', 'Mean AP against the peer'], rows);
}

export const pairs: Section = (run) => {
  const measured = measureAll(run, METHODS, SPEED_SETS);
  return paragraphs(summaryTable(measured), pairTable(measured));
};

export const otherShapes: Section = (run) =>
  pairTable(
    measureAll(
      run,
      ['random-forest', 'extra-trees', 'balanced-forest', 'boosting', 'ekr'],
      ['tall', 'wide', 'mixed-25'],
    ),
  );
