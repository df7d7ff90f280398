import { countOf, formatCount, formatFigure, listOf } from '../../diagnostics/wording';
import type { Report } from './report';
import type { FinishedResult } from './result';

const MOST_NAMED = 6;

/** The finished methods, best average precision first. Equals keep the order they were asked for in. */
export function rankedResults({ methods }: Pick<Report, 'methods'>): FinishedResult[] {
  const score = (result: FinishedResult): number => result.metrics.averagePrecision ?? -1;
  return methods.filter((result) => result.status === 'done').sort((a, b) => score(b) - score(a));
}

/** The report in plain sentences. The first is the answer; the others qualify it. All are text, never markup. */
export function headline(report: Report): string[] {
  const [leader] = rankedResults(report);
  if (!leader) return [report.status === 'running' ? 'No method has finished yet.' : 'No method finished.'];
  const sentences = [
    answer(report, leader),
    score(report, leader),
    noSkill(report, leader),
    giveAways(report),
    rivals(report),
    balancing(report),
  ];
  return sentences.filter((sentence) => sentence !== undefined);
}

function answer(report: Report, { name, task, confusion: { tp, fp, fn } }: FinishedResult): string {
  const { positiveLabel, target, classes } = report.dataset;
  const standing = report.status === 'running' ? 'leads so far' : 'did best';
  const subject = report.methods.length > 1 ? `${name} ${standing}: it` : name;
  const which = task === 'multi-class' ? ` (the rarest of ${classes.length} classes)` : '';
  const noun =
    Math.round(tp + fn) === report.dataset.positives && report.validation.scheme !== 'test-file' ? 'row' : 'test row';
  const rows = `${countOf(tp + fn, noun)} where ${target} is “${positiveLabel}”${which}`;
  return `${subject} caught ${formatCount(tp)} of the ${rows}, with ${countOf(fp, 'false alarm')}.`;
}

function score({ validation }: Report, { task, metrics }: FinishedResult): string | undefined {
  if (metrics.averagePrecision === null) return undefined;
  const figure = `${task === 'multi-class' ? 'mean ' : ''}average precision is ${formatFigure(metrics.averagePrecision)}`;
  const overall =
    task === 'multi-class' ? `, and its accuracy over all classes is ${formatFigure(metrics.accuracy)}` : '';
  return `Its ${figure}, where guessing scores ${formatFigure(validation.noSkill)}${overall}.`;
}

/** Some method leads even on random labels. ROC AUC has a known spread under guessing, so that can be told. */
export function noSkill(
  { validation }: Report,
  { task, metrics, confusion: { tp, fn, fp, tn } }: FinishedResult,
): string | undefined {
  if (task !== 'binary' || metrics.rocAuc === null || metrics.averagePrecision === null) return undefined;
  const spreadOfGuessing = Math.sqrt((tp + fn + fp + tn + 1) / (12 * (tp + fn) * (fp + tn)));
  const unclear = metrics.rocAuc < 0.5 + 2 * spreadOfGuessing && metrics.averagePrecision < 2 * validation.noSkill;
  return unclear ? 'That is not clearly better than guessing.' : undefined;
}

export const nameOf = (report: Report, id: string): string =>
  report.methods.find((result) => result.id === id)?.name ?? id;

function someOf(names: readonly string[]): string {
  if (names.length <= MOST_NAMED + 1) return listOf(names);
  return listOf([...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} others`]);
}

function rivals(report: Report): string | undefined {
  const against = report.comparison?.against;
  if (!against?.length) return undefined;
  const close = against.filter(({ beaten }) => !beaten).map(({ id }) => nameOf(report, id));
  if (close.length === 0) return 'The lead over every other method is too large to be chance.';
  return `No clear winner: the lead over ${someOf(close)} could be chance.`;
}

function balancing(report: Report): string | undefined {
  const found = report.comparison?.balancing;
  if (!found) return undefined;
  const verdict = { helped: 'helped', hurt: 'hurt', unclear: 'made no clear difference' }[found.verdict];
  const size = formatFigure(Math.abs(found.difference));
  const gap = Number(size) === 0 ? 'the same as' : `${size} ${found.difference < 0 ? 'below' : 'above'}`;
  const [balanced, plain] = [found.balanced, found.plain].map((id) => nameOf(report, id));
  return `Balancing ${verdict} on this data: ${balanced} scored ${gap} ${plain}, which does not balance.`;
}

export function giveAways(report: Report): string | undefined {
  const { dataset, withoutGiveAways } = report;
  const names = dataset.giveAways.map(({ name }) => name);
  if (names.length === 0) return undefined;
  const [seem, them] = names.length > 1 ? ['seem', 'them'] : ['seems', 'it'];
  const warning = `${someOf(names)} ${seem} to give the target away`;
  if (!withoutGiveAways) return `${warning}.`;
  const score = formatFigure(withoutGiveAways.metrics.averagePrecision);
  return `${warning}: without ${them}, average precision is ${score} for ${nameOf(report, withoutGiveAways.id)}.`;
}
