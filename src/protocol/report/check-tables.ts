// A check's figures as rows of text, which the page, the terminal and Markdown share.
import { countOf, formatCount, formatFigure, formatInterval, percent } from '../../diagnostics/wording';
import { sum } from '../../engine/math/statistics';
import { metricCatalog, type Metrics } from '../../engine/metrics/catalog';
import type { IntervalMetricId, Intervals } from '../../engine/metrics/intervals';
import { positivesIn, rowsMeasured, shareFlagged, type ModelPerformance } from '../../engine/metrics/performance';
import type { ModelCheck } from './model-check';

export const shownMetricIds = ['averagePrecision', 'rocAuc', 'recall', 'precision', 'f1'] as const;
const PERIOD_METRICS = ['averagePrecision', 'recall', 'precision'] as const;

/** A share of a rare class can be tiny, so it keeps three significant digits. */
const share = (value: number | undefined): string =>
  value === undefined ? '–' : `${Number((100 * value).toPrecision(3))}%`;
export const wholePercent = (value: number | null): string =>
  value === null ? '–' : percent(Number(value.toFixed(2)));

export function withInterval(
  of: { metrics: Partial<Metrics>; intervals?: Intervals } | undefined,
  id: IntervalMetricId,
): string {
  const interval = of?.intervals?.[id];
  return formatFigure(of?.metrics[id]) + (interval ? ` (${formatInterval(interval)})` : '');
}

export const checkTitle = ({ title, source }: Pick<ModelCheck, 'title'> & { source: { name: string } }): string =>
  title ?? `Check on ${source.name}`;

/** What was checked, and on what. */
export function checkFacts({ title, model, source, rows, labelled }: ModelCheck): string[] {
  const labels = labelled
    ? `${rowsMeasured(labelled) === rows ? 'all' : formatCount(rowsMeasured(labelled))} labelled`
    : 'no labels used';
  return [
    ...(title ? [source.name] : []),
    model.name,
    `${model.method} for ${model.target}`,
    `${countOf(rows, 'row')}, ${labels}`,
  ];
}

/** Each of these tables starts with its header, and has no other row if there is nothing to show. */
export function figureTable({ heldOut, labelled, flagged }: ModelCheck): string[][] {
  const row = (name: string, cell: (of: ModelPerformance) => string) => [
    name,
    ...[heldOut, labelled].map((of) => (of ? cell(of) : '–')),
  ];
  const ofLabels = [
    ...shownMetricIds.map((id) => row(metricCatalog[id].name, (of) => withInterval(of, id))),
    row('Positives caught', (of) => `${formatCount(of.confusion.tp)} of ${formatCount(positivesIn(of))}`),
    row('Share positive', (of) => share(positivesIn(of) / rowsMeasured(of))),
    row('Mean probability', (of) => share(sum(of.bins.map(({ expected }) => expected)) / rowsMeasured(of))),
  ];
  return [
    [labelled ? 'Figure (95% CI)' : 'Figure', 'Then', 'Now'],
    ...(labelled ? ofLabels : []),
    ...(flagged === undefined ? [] : [['Share flagged', share(heldOut && shareFlagged(heldOut)), share(flagged)]]),
  ];
}

export const periodName = ({ from, to }: ModelCheck['periods'][number]): string =>
  from === to ? from : `${from} to ${to}`;

export function periodTable({ periods }: ModelCheck): string[][] {
  return [
    ['Period', 'Rows', 'Positives', ...PERIOD_METRICS.map((id) => metricCatalog[id].name), 'Flagged'],
    ...periods.map((period) => [
      periodName(period),
      formatCount(rowsMeasured(period)),
      formatCount(positivesIn(period)),
      ...PERIOD_METRICS.map((id) => formatFigure(period.metrics[id])),
      share(shareFlagged(period)),
    ]),
  ];
}

export function columnTable(columns: ModelCheck['columns']): string[][] {
  return [
    ['Column', 'Shift', 'Reliance'],
    ...columns.map(({ name, distance, reliance }) => [name, wholePercent(distance), wholePercent(reliance)]),
  ];
}

/** The tables that have rows. Only the columns that moved are listed. */
export function checkTables(check: ModelCheck): string[][][] {
  const moved = check.columns.filter(({ finding }) => finding);
  return [figureTable(check), periodTable(check), columnTable(moved)].filter((table) => table.length > 1);
}

/** Whether the threshold meets its objective, unless the verdict says so already. */
export function describeThreshold({ objective, diagnostics }: ModelCheck): string[] {
  return objective && diagnostics.at(0)?.code !== 'verdict-threshold' ? [objective.text] : [];
}

export function describeScoreShift({ scores }: ModelCheck): string[] {
  return typeof scores?.distance === 'number'
    ? [`${wholePercent(scores.distance)} of the rows have moved to another band of probability.`]
    : [];
}

/** The sentences that go under the tables. */
export function checkFindings(check: ModelCheck): string[] {
  const faults = check.columns.flatMap(({ finding }) => (finding?.severity === 'warning' ? finding.text : []));
  return [
    ...describeThreshold(check),
    ...describeScoreShift(check),
    // The verdict has named the first.
    ...faults.slice(1),
  ];
}
