// A report's headline: which method did best, and the caveats on that result.
import { note, warning, word, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Report } from './report';
import type { FinishedResult } from './result';

/** The report in plain sentences. The first is the answer, and the others qualify it. All are text, never markup. */
export const headline = (report: Report): string[] => findings(report).map(word);

/** The headline's sentences as diagnostics. Those that cast doubt on the answer are warnings. */
export function findings(report: Report): Diagnostic[] {
  const [leader] = rankedResults(report);
  if (!leader) return [note('no-result', { running: report.status === 'running' })];
  return [
    answer(report, leader),
    score(report, leader),
    noSkill(report, leader),
    leakage(report),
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
  { dataset, status, methods, validation }: Report,
  { name, confusion: { tp, fp, fn } }: FinishedResult,
): Diagnostic {
  const allTested = Math.round(tp + fn) === dataset.positives && validation.scheme !== 'test-file';
  const cause = note('rows-of-class', {
    rows: tp + fn,
    column: dataset.target,
    label: dataset.positiveLabel,
    classes: dataset.classes.length,
    allTested,
  });
  const standing = methods.length === 1 ? 'alone' : status === 'running' ? 'leading' : 'best';
  return note('caught', { method: name, standing, rows: tp, cause, falseAlarms: fp });
}

function score(
  { validation: { noSkill: baseline } }: Report,
  { task, metrics: { averagePrecision: value, accuracy } }: FinishedResult,
): Diagnostic | undefined {
  if (value === null) return undefined;
  return task === 'binary'
    ? note('average-precision', { value, baseline })
    : note('mean-average-precision', { value, baseline, accuracy });
}

/**
 * Warns if the leader is no better than guessing, since some method comes first even on random labels. Its ROC AUC is
 * compared with 0.5 using the Mann-Whitney standard error.
 */
function noSkill(
  { validation }: Report,
  { task, metrics, confusion: { tp, fn, fp, tn } }: FinishedResult,
): Diagnostic | undefined {
  if (task !== 'binary' || metrics.rocAuc === null || metrics.averagePrecision === null) return undefined;
  const spreadOfGuessing = Math.sqrt((tp + fn + fp + tn + 1) / (12 * (tp + fn) * (fp + tn)));
  const unclear = metrics.rocAuc < 0.5 + 2 * spreadOfGuessing && metrics.averagePrecision < 2 * validation.noSkill;
  return unclear ? warning('no-skill') : undefined;
}

function leakage(report: Report): Diagnostic | undefined {
  const { dataset, withoutGiveAways: rerun } = report;
  if (dataset.giveAways.length === 0) return undefined;
  const without = rerun && { method: nameOf(report, rerun.id), value: rerun.metrics.averagePrecision ?? undefined };
  return warning('leakage', { columns: dataset.giveAways.map(({ name }) => name), ...without });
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
