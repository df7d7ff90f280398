// A report's headline: which method did best, and the caveats on that result.
import { note, warning, word, type Diagnostic } from '../../diagnostics/diagnostic';
import { sum } from '../../engine/math/statistics';
import { metricCatalog } from '../../engine/metrics/catalog';
import { curveTotals, positivesInTop } from '../../engine/metrics/curve';
import { missedBound } from '../../engine/metrics/objective';
import { rocAucVariance } from '../../engine/metrics/significance';
import { gapMetricIds } from '../../engine/metrics/subgroups';
import { backTest, capacityPoint } from './gain';
import type { Report } from './report';
import type { FinishedResult } from './result';

const TOP_SHARES = [0.01, 0.05, 0.1, 0.2, 0.3, 0.5];

/** The report in plain sentences. The first is the answer, and the others qualify it. All are text, never markup. */
export const headline = (report: Report): string[] => findings(report).map(word);

/** The headline's sentences as diagnostics. Those that cast doubt on the answer are warnings. */
export function findings(report: Report): Diagnostic[] {
  const [leader] = rankedResults(report);
  if (!leader) return [note('no-result', { running: report.status === 'running' })];
  return [
    withAndWithout(report, leader),
    answer(report, leader),
    score(report, leader),
    backTestedGain(report, leader) ?? topRows(report, leader),
    shuffled(report, leader),
    isGuessing(leader, report.validation.noSkill) ? warning('no-skill') : undefined,
    leakage(report),
    bound(report, leader),
    lead(report),
    balancing(report),
  ].filter((finding) => finding !== undefined);
}

/** The finished methods, best average precision first. Ties keep the order in which they were requested. */
export function rankedResults({ methods }: Pick<Report, 'methods'>): FinishedResult[] {
  const score = (result: FinishedResult): number => result.metrics.averagePrecision ?? -1;
  return methods.filter((result) => result.status === 'done').sort((a, b) => score(b) - score(a));
}

export const nameOf = (report: Report, id: string): string =>
  report.methods.find((result) => result.id === id)?.name ?? id;

function answer(
  { dataset, methods, validation }: Report,
  { name, confusion: { tp, fp, fn } }: FinishedResult,
): Diagnostic {
  const allTested = Math.round(tp + fn) === dataset.positives && validation.scheme !== 'test-file';
  const cause = note('rows-of-class', {
    rows: tp + fn,
    column: dataset.target,
    label: dataset.positiveLabel,
    classes: dataset.classes.length,
    allTested,
    rarest: dataset.classes.every(({ rows }) => rows >= dataset.positives),
  });
  const standing =
    methods.length === 1 ? 'alone' : methods.some((result) => result.status === 'pending') ? 'leading' : 'best';
  return note('caught', { method: name, standing, rows: tp, cause, falseAlarms: fp });
}

function score(
  { validation: { noSkill: baseline } }: Report,
  { task, metrics: { averagePrecision: value, accuracy }, intervals }: FinishedResult,
): Diagnostic | undefined {
  if (value === null) return undefined;
  const interval = intervals?.averagePrecision;
  return task === 'binary'
    ? note('average-precision', { value, baseline, interval })
    : note('mean-average-precision', { value, baseline, accuracy, interval });
}

export function backTestedGain({ options, dataset }: Report, { gain: curve }: FinishedResult): Diagnostic | undefined {
  if (!curve) return undefined;
  const { rows, perDay, positives, gain, interval, atRandom } = backTest(curve, capacityPoint(curve, options), options);
  return note('back-tested-gain', {
    rows,
    limit: perDay,
    count: positives,
    label: dataset.positiveLabel,
    column: options.valueColumn,
    value: gain,
    interval,
    baseline: atRandom,
  });
}

/** For each column and metric, the widest gap between subgroups that is beyond chance, or a sentence that there is none. */
export function subgroupFindings({ subgroups = [] }: FinishedResult): string[] {
  const gaps = subgroups.flatMap(({ column, values }) =>
    gapMetricIds.flatMap((id) =>
      values
        .flatMap(({ label, metrics, gaps }) =>
          gaps
            .filter(({ metric }) => metric === id)
            .map(({ others }) => ({ label, value: metrics[id] ?? NaN, baseline: others })),
        )
        .sort((a, b) => Math.abs(b.value - b.baseline) - Math.abs(a.value - a.baseline))
        .slice(0, 1)
        .map((widest) => note('subgroup-gap', { column, name: metricCatalog[id].name, ...widest })),
    ),
  );
  if (gaps.length > 0 || subgroups.length === 0) return gaps.map(word);
  return [word(note('no-subgroup-gap', { columns: subgroups.map(({ column }) => column) }))];
}

/** The share of the positives among the highest scores, which needs no threshold. */
function topRows({ dataset, validation }: Report, leader: FinishedResult): Diagnostic | undefined {
  const share = TOP_SHARES.find((top) => top >= validation.noSkill);
  if (leader.task !== 'binary' || share === undefined || leader.metrics.averagePrecision === null) return undefined;
  const curves = leader.splits.map(({ curve }) => curve);
  const value =
    sum(curves.map((curve) => positivesInTop(curve, share))) / sum(curves.map((curve) => curveTotals(curve).positives));
  return note('top-rows', { value, baseline: share, label: dataset.positiveLabel });
}

/**
 * Whether a method is no clearly better than guessing. Some method comes first even on random labels. Its ROC AUC is
 * compared with 0.5 using the Mann-Whitney standard error.
 */
export function isGuessing(result: FinishedResult, noSkill: number): boolean {
  const { rocAuc, averagePrecision } = result.metrics;
  if (rocAuc === null || averagePrecision === null) return false;
  const scored = (result.task === 'binary' ? [result] : result.classes).filter(
    ({ metrics }) => metrics.rocAuc !== null,
  );
  const variances = scored.map(({ confusion: { tp, fn, fp, tn } }) =>
    rocAucVariance(0.5, { positives: tp + fn, negatives: fp + tn }),
  );
  return rocAuc < 0.5 + (2 * Math.sqrt(sum(variances))) / scored.length && averagePrecision < 2 * noSkill;
}

function shuffled(
  { shuffled: found }: Report,
  { metrics: { averagePrecision: value } }: FinishedResult,
): Diagnostic | undefined {
  if (!found || value === null) return undefined;
  const { averagePrecision: baseline, ...split } = found;
  return warning('shuffled-would-show', { ...split, value, baseline });
}

/** The data cannot tell a leak from an honest strong column, so the answer is both scores. */
function withAndWithout(
  { dataset, withoutGiveAways }: Report,
  { name, metrics }: FinishedResult,
): Diagnostic | undefined {
  const [value = null, baseline] = [withoutGiveAways?.metrics.averagePrecision, metrics.averagePrecision];
  if (value === null || baseline === null) return undefined;
  return note('with-and-without', {
    columns: dataset.giveAways.map(({ name }) => name),
    method: name,
    value,
    baseline,
  });
}

function leakage({ dataset: { giveAways } }: Report): Diagnostic | undefined {
  return giveAways.length > 0 ? warning('leakage', { columns: giveAways.map(({ name }) => name) }) : undefined;
}

function bound(
  { options: { optimize }, validation }: Report,
  { task, confusion }: FinishedResult,
): Diagnostic | undefined {
  if (!optimize || task !== 'binary' || confusion.tp + confusion.fn === 0) return undefined;
  return missedBound(optimize, confusion, validation.scheme === 'time' ? 'later rows' : 'test rows');
}

function lead(report: Report): Diagnostic | undefined {
  const against = report.comparison?.against;
  if (!against?.length) return undefined;
  const methods = against.filter(({ beaten }) => !beaten).map(({ id }) => nameOf(report, id));
  return methods.length === 0 ? note('clear-lead') : note('unclear-lead', { methods });
}

function balancing(report: Report): Diagnostic | undefined {
  const found = report.comparison?.balancing;
  return (
    found &&
    note('balancing', {
      method: nameOf(report, found.balanced),
      other: nameOf(report, found.plain),
      value: found.difference,
      verdict: found.verdict,
    })
  );
}
