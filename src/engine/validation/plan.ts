// Choosing a run's splitter, and what the report says about its splits.
import { InputError, note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import type { GroupKind } from '../../diagnostics/messages/validation';
import type { Column, Dataset } from '../dataset/dataset';
import { groupDuplicates } from '../dataset/duplicates';
import { groupsIn, type Subset } from '../dataset/train-set';
import { indices, largest } from '../math/arrays';
import { Random } from '../math/random';
import { extent, meanOf, sum } from '../math/statistics';
import {
  countByGroup,
  predefinedSplit,
  stratifiedHoldout,
  stratifiedKFold,
  timeSeriesSplit,
  withGap,
  type Splitter,
  type TrainTestSplit,
} from './splitters';

export const DEFAULT_FOLDS = 5;
const MAX_GIVEN_FOLDS = 100;
const FEW_POSITIVES = 20;

export const splitSchemes = ['folds', 'holdout', 'fold-column', 'groups', 'time', 'test-file'] as const;

/** How the user asked for the rows to be split. The dataset itself holds the groups and the times. */
export interface SplitRequest {
  readonly seed: number;
  readonly folds?: number;
  readonly holdout?: number;
  readonly repeats?: number;
  readonly groupColumn?: string;
  readonly timeColumn?: string;
  /** A fold column, with no cell missing. */
  readonly givenFolds?: Column;
  /** The first row that came from a separate test table. */
  readonly testFrom?: number;
  /** The name of each class, and the position of the one to find. */
  readonly classes: readonly string[];
  readonly target: string;
  readonly positive: number;
}

interface PlannedSplit extends TrainTestSplit {
  readonly repeat: number;
  /** The rows of each class on either side. */
  readonly trainCounts: readonly number[];
  readonly testCounts: readonly number[];
}

export interface SplitPlan {
  readonly scheme: (typeof splitSchemes)[number];
  readonly description: Diagnostic;
  readonly splits: readonly PlannedSplit[];
  readonly repeats: number;
  /** The average precision of a constant score, averaged over the splits as a method's is. */
  readonly noSkill: number;
  readonly diagnostics: readonly Diagnostic[];
}

interface Scheme extends Pick<SplitPlan, 'scheme' | 'description' | 'diagnostics'> {
  readonly splitter: Splitter;
}

interface AllRows extends Subset {
  readonly kind: GroupKind;
  readonly notes: Diagnostic[];
}

export function planSplits(data: Dataset, request: SplitRequest): SplitPlan {
  const { repeats = 1, seed, classes, positive } = request;
  const shuffled = request.testFrom === undefined && !request.givenFolds && !data.times;
  const all = allRows(data, shuffled ? request.folds : undefined);
  const { splitter, description, diagnostics, scheme } = shuffled
    ? shuffledScheme(all, request)
    : fixedScheme(all, request);
  const allSplits = Array.from({ length: repeats }, (_, repeat) =>
    splitter(all, new Random(seed, 'splits', repeat)).map((split) => ({
      ...split,
      repeat,
      ...countSides(split, data.labels, classes.length),
    })),
  ).flat();
  const splits = allSplits.filter(
    ({ trainCounts, testCounts }) => trainCounts.filter((count) => count > 0).length > 1 && sum(testCounts) > 0,
  );
  if (splits.length === 0) throw new InputError('no-usable-split', { column: request.target, cause: description });
  const skipped =
    splits.length < allSplits.length ? [warning('splits-skipped', { count: allSplits.length - splits.length })] : [];
  const positives = splits.map(({ testCounts }) => testCounts[positive]);
  return {
    scheme,
    description: repeats > 1 ? note('repeated', { cause: description, count: repeats }) : description,
    splits,
    repeats,
    noSkill:
      meanOf(splits.map(({ testCounts }) => noSkillScore(testCounts))) ?? positives[0] / sum(splits[0].testCounts),
    diagnostics: [...diagnostics, ...skipped, ...scarcityWarnings(positives, repeats, classes[positive])],
  };
}

function allRows(data: Dataset, folds?: number): AllRows {
  const rows = indices(data.labels.length);
  const withGroups = (of: Int32Array, kind: GroupKind, notes: Diagnostic[] = []): AllRows => ({
    data,
    rows,
    groups: { of, count: largest(of) + 1 },
    kind,
    notes,
  });
  if (data.groups) return withGroups(groupsIn(data, rows), 'group');
  if (!data.duplicates) return withGroups(rows, 'row');
  const { groupOf, joined, spread } = groupDuplicates(data.duplicates, data.labels, rows, folds);
  // Groups are numbered by their first row. They are renumbered from 0, since the gaps would count as empty groups.
  for (let row = 0, count = 0; row < rows.length; row++)
    groupOf[row] = groupOf[row] === row ? count++ : groupOf[groupOf[row]];
  return withGroups(groupOf, joined > 0 ? 'distinct row' : 'row', [
    ...(joined > 0 ? [note('copies-kept-together', { rows: joined })] : []),
    ...(spread > 0 ? [note('common-values-spread', { rows: spread })] : []),
  ]);
}

function shuffledScheme(
  all: AllRows,
  { holdout, folds = DEFAULT_FOLDS, groupColumn: column, classes, positive, target }: SplitRequest,
): Scheme {
  const groupsPerClass = classes.map(() => 0);
  countByGroup(all).inGroup.forEach((rows, cell) => (groupsPerClass[cell % classes.length] += Math.sign(rows)));
  const fewest = Math.min(...groupsPerClass);
  const label = classes[groupsPerClass[positive] === fewest ? positive : groupsPerClass.indexOf(fewest)];
  const scarcest = { label, count: fewest, kind: all.kind };
  // A class with one group cannot be both learned and tested, so it does not limit the number of folds.
  const testable = groupsPerClass.filter((count) => count > 1);
  if (testable.length < 2) throw new InputError('class-too-small', { ...scarcest, column: target });
  const scheme = column !== undefined ? 'groups' : holdout ? 'holdout' : 'folds';
  if (holdout) {
    return {
      scheme,
      description: note('holdout', { value: holdout, column }),
      splitter: stratifiedHoldout(holdout),
      diagnostics: all.notes,
    };
  }
  // Among several classes, a tiny one is tested in only some folds rather than forcing them all to be few.
  const count = Math.min(folds, testable.toSorted((a, b) => b - a)[1]);
  const labels = classes.filter((_, c) => groupsPerClass[c] < count);
  const fewer = [
    ...(count < folds ? [warning('fewer-folds', { ...scarcest, value: count, total: folds })] : []),
    ...(labels.length > 0 ? [warning('tiny-classes', { labels, limit: count })] : []),
  ];
  return {
    scheme,
    description: note('k-fold', { count, column }),
    splitter: stratifiedKFold(count),
    diagnostics: [...all.notes, ...fewer],
  };
}

/** A split by test table, fold column or time is kept even if it separates the rows of a group. The report says so. */
function fixedScheme(all: AllRows, request: SplitRequest): Scheme {
  const { testFrom, givenFolds } = request;
  const chosen =
    testFrom !== undefined
      ? byTestTable(all, testFrom)
      : givenFolds
        ? byFoldColumn(givenFolds, request)
        : byTime(all, request);
  // With groups, a time split itself keeps them apart.
  if (chosen.scheme === 'time' && all.kind === 'group') return chosen;
  const [{ partOf }] = chosen.splitter(all, new Random(request.seed));
  const groupOf = all.groups.of;
  const partOfGroup = new Int16Array(all.groups.count).fill(-1);
  let rows = 0;
  for (let row = 0; row < groupOf.length; row++) {
    if (partOfGroup[groupOf[row]] < 0) partOfGroup[groupOf[row]] = partOf[row];
    else if (partOfGroup[groupOf[row]] !== partOf[row]) rows++;
  }
  if (rows === 0) return chosen;
  const parted = (rows > groupOf.length / 20 ? warning : note)('split-parts-groups', { rows, kind: all.kind });
  return { ...chosen, diagnostics: [parted, ...chosen.diagnostics] };
}

function byTestTable({ rows, data: { times, labelDelay } }: AllRows, testFrom: number): Scheme {
  const whole = { fold: 1, partOf: new Uint8Array(rows.length).fill(1, testFrom) };
  const split = times ? withGap(whole, times, extent(times, rows.subarray(testFrom)).min, labelDelay) : whole;
  return { scheme: 'test-file', description: note('test-table'), splitter: () => [split], diagnostics: [] };
}

/** There is one fold for each value of the column, in the order of the values. */
function byFoldColumn({ name: column, values, levels }: Column, { folds }: SplitRequest): Scheme {
  const distinct = new Set<number>();
  for (let row = 0; row < values.length && distinct.size <= MAX_GIVEN_FOLDS; row++) distinct.add(values[row]);
  const count = distinct.size;
  if (count < 2) throw new InputError('one-fold', { column });
  if (count > MAX_GIVEN_FOLDS) throw new InputError('too-many-folds', { column, limit: MAX_GIVEN_FOLDS });
  if (folds !== undefined && folds !== count)
    throw new InputError('fold-count-differs', { column, count, value: folds });
  // Shorter names come first, so that fold 2 comes before fold 10.
  const byName = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : 1);
  const ordered = [...distinct].sort((a, b) => byName(levels[a], levels[b]));
  const partOfValue = new Map(ordered.map((value, part) => [value, part]));
  const splitter = predefinedSplit(new Uint8Array(values.map((value) => partOfValue.get(value)!)), [...ordered.keys()]);
  return { scheme: 'fold-column', description: note('given-folds', { count, column }), splitter, diagnostics: [] };
}

function byTime(
  all: AllRows,
  { holdout, folds = DEFAULT_FOLDS, timeColumn: column = '', groupColumn: other, seed }: SplitRequest,
): Scheme {
  const cuts = holdout ? [1 - holdout] : Array.from({ length: folds }, (_, fold) => (fold + 1) / (folds + 1));
  const splits = timeSeriesSplit(cuts)(all, new Random(seed));
  const count = splits.length;
  if (count === 0) throw new InputError('one-time', { column });
  const diagnostics = count < cuts.length ? [note('fewer-periods')] : [];
  return {
    scheme: 'time',
    description: note('time-split', { count, column, other }),
    splitter: () => splits,
    diagnostics,
  };
}

function countSides(
  { fold, partOf, pastOnly }: TrainTestSplit,
  labels: Uint8Array,
  classCount: number,
): Pick<PlannedSplit, 'trainCounts' | 'testCounts'> {
  const train = new Int32Array(classCount);
  const test = new Int32Array(classCount);
  for (let row = 0; row < partOf.length; row++) {
    if (partOf[row] === fold) test[labels[row]]++;
    else if (!pastOnly || partOf[row] < fold) train[labels[row]]++;
  }
  return { trainCounts: [...train], testCounts: [...test] };
}

function noSkillScore(testCounts: readonly number[]): number | null {
  const shares = testCounts.map((count) => (count > 0 && count < sum(testCounts) ? count / sum(testCounts) : null));
  return shares.length > 2 ? meanOf(shares) : shares[1];
}

/** @param positives The positive test rows of each split. */
function scarcityWarnings(positives: readonly number[], repeats: number, label: string): Diagnostic[] {
  const rows = sum(positives) / repeats;
  if (rows === 0) return [warning('class-never-tested', { label })];
  const count = positives.filter((tested) => tested === 0).length;
  return [
    ...(count > 0 ? [warning('class-missing-from-splits', { label, count, total: positives.length })] : []),
    ...(rows < FEW_POSITIVES ? [warning('few-positives', { label, rows })] : []),
  ];
}
