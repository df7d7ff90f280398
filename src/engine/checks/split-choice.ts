// Whether shuffled folds flatter a table, because rows near in time or of one entity give each other away.
//
// A quick forest is scored under the stricter split, and again under a placebo: the same split after the column's
// values have been shuffled within each class. The two have the same sizes and class counts, so only the leak differs.
// They are compared by ROC AUC, which does not move with the rare share.
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { oneVsRest, rowsOfClass, type Dataset } from '../dataset/dataset';
import { numberGroups } from '../dataset/train-set';
import type { Executor } from '../executor';
import { gather, indices, largest } from '../math/arrays';
import { Random } from '../math/random';
import { stratifiedKFold, timeSeriesSplit } from '../validation/splitters';
import type { Suggestion } from './column-roles';
import { probe, probedClass, sampleForProbe, withoutColumn, type ProbeScore } from './probe';

const MOST_CANDIDATES = 6;
const FALSE_ALARM_RATE = 0.025;
/** A fall in ROC AUC matters if it is this large, or if it doubles the distance from a perfect score. */
const MATTERS = { fall: 0.03, least: 0.01 };
const GROUP_FOLDS = 3;
const TIME_CUTS = [0.25, 0.5, 0.75];

export interface SplitCandidate extends Pick<Suggestion, 'name' | 'role' | 'certain'> {
  /** Its value in each row of the dataset. */
  readonly values: Float64Array;
}

export interface SplitFinding extends Omit<SplitCandidate, 'values'> {
  readonly strict: number;
  readonly shuffled: number;
  readonly flatters: boolean;
}

/** Tests each candidate. The findings come with the largest fall first. */
export async function testSplits(
  data: Dataset,
  all: readonly SplitCandidate[],
  seed: number,
  executor: Executor,
): Promise<SplitFinding[]> {
  const candidates = all.toSorted((a, b) => Number(b.certain) - Number(a.certain)).slice(0, MOST_CANDIDATES);
  const positive = candidates.length > 0 ? probedClass(data) : undefined;
  if (positive === undefined) return [];
  const binary = oneVsRest(data, positive);
  const critical = normalQuantile(1 - FALSE_ALARM_RATE / candidates.length, 0, 1);
  const findings = await Promise.all(
    candidates.map(async (candidate) => {
      const [strict, shuffled] = await Promise.all(
        [false, true].map((placebo) => executor.run(scoreSplit, binary, candidate, placebo, seed)),
      );
      if (!strict || !shuffled) return [];
      const fall = shuffled.rocAuc - strict.rocAuc;
      const matters = fall >= Math.max(MATTERS.least, Math.min(MATTERS.fall, 1 - shuffled.rocAuc));
      const flatters = matters && fall > critical * Math.sqrt(strict.variance + shuffled.variance);
      const { name, role, certain } = candidate;
      return [{ name, role, certain, strict: strict.rocAuc, shuffled: shuffled.rocAuc, flatters }];
    }),
  );
  return findings.flat().sort((a, b) => b.shuffled - b.strict - (a.shuffled - a.strict));
}

export function scoreSplit(
  data: Dataset,
  { name, role, values }: SplitCandidate,
  placebo: boolean,
  seed: number,
): Promise<ProbeScore | undefined> {
  const whole = sampleForProbe(data, seed, role === 'group' ? numberGroups(values) : undefined);
  const { labels } = whole.data;
  const rows = indices(labels.length);
  const random = new Random(seed, 'placebo');
  const keys = gather(values, whole.rows);
  for (const label of placebo ? [0, 1] : []) {
    const own = rowsOfClass(labels, rows, label);
    gather(keys, random.shuffled(own)).forEach((key, i) => (keys[own[i]] = key));
  }
  // A column that is split by is not learned from, but under shuffled folds it would be.
  const sample = placebo ? whole : withoutColumn(whole, name);
  if (sample.data.columns.length === 0) return Promise.resolve(undefined);
  const of = role === 'group' ? numberGroups(keys) : rows;
  const subset = {
    data: { ...sample.data, times: keys.map((key) => (Number.isNaN(key) ? -Infinity : key)) },
    rows,
    groups: { of, count: largest(of) + 1 },
  };
  const splitter = role === 'group' ? stratifiedKFold(GROUP_FOLDS) : timeSeriesSplit(TIME_CUTS);
  return probe(sample, splitter(subset, random), seed);
}
