import type { Run, Section } from '../support/command';
import { code, signed, table, times, verdict } from '../support/markdown';
import { geometricMean, mean } from '../support/means';
import { measurePair, pairTable, SPEED_SETS, speedUp, type Pair } from './pair';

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
const ALLOWED_LOSS = 0.01;

interface Target {
  readonly name: string;
  readonly covers: (pair: Pair) => boolean;
  /** For the geometric mean of the ratios. */
  readonly ratio?: number;
  /** For each ratio. */
  readonly floor?: number;
}

const only = (id: string) => ({ name: code(id), covers: ({ method }: Pair) => method === id });

const TARGETS: Target[] = [
  { name: 'The seven tree ensembles', covers: ({ method }) => ENSEMBLES.includes(method), ratio: 10, floor: 3 },
  ...ENSEMBLES.map((id) => ({ ...only(id), floor: 3 })),
  {
    name: '`random-forest` from 50,000 rows',
    covers: ({ method, rows }) => method === 'random-forest' && rows >= 50_000,
    ratio: 10,
  },
  {
    name: '`boosting` from 100,000 rows',
    covers: ({ method, rows }) => method === 'boosting' && rows >= 100_000,
    ratio: 2,
  },
  { name: '`boosting` below that', covers: ({ method, rows }) => method === 'boosting' && rows < 100_000, ratio: 1 },
  ...EKR.map((id) => ({ ...only(id), ratio: 2 })),
];

function measureAll(run: Run, methods: readonly string[], sets: readonly string[]): Pair[] {
  return run.methods(methods).flatMap((method) => run.sets(sets).map((set) => measurePair(run, set, method)));
}

function targetRow({ name, ratio, floor }: Target, covered: readonly Pair[]): string[] {
  const ratios = covered.map(speedUp);
  const [typical, lowest] = [geometricMean(ratios), Math.min(...ratios)];
  const gain = mean(covered.map(({ ours, peer }) => ours.averagePrecision - peer.averagePrecision));
  const wanted = [ratio && `${ratio}×`, floor && `none under ${floor}×`].filter(Boolean).join(', ');
  const fastEnough = typical >= (ratio ?? 0) && lowest >= (floor ?? 0);
  return [
    name,
    wanted,
    times(typical),
    times(lowest),
    verdict(fastEnough),
    signed(gain),
    verdict(gain >= -ALLOWED_LOSS),
  ];
}

export const pairs: Section = (run) => pairTable(measureAll(run, METHODS, SPEED_SETS));

export const targets: Section = (run) => {
  const measured = measureAll(run, METHODS, SPEED_SETS);
  const rows = TARGETS.filter(({ covers }) => measured.some(covers)).map((target) =>
    targetRow(target, measured.filter(target.covers)),
  );
  return table(
    ['Work', 'Target', 'Geometric mean', 'Lowest', 'Speed', 'Mean AP against the peer', 'Accuracy'],
    rows,
    2,
  );
};

export const confirmation: Section = (run) =>
  pairTable(
    measureAll(
      run,
      ['random-forest', 'extra-trees', 'balanced-forest', 'boosting', 'ekr'],
      ['tall', 'wide', 'mixed-25'],
    ),
  );
