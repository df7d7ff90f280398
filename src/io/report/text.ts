// Reports and studies as plain tables and sentences, which the terminal, Markdown and LaTeX share.
import { basename } from 'node:path';
import { note, warning, word } from '../../diagnostics/diagnostic';
import { countOf, formatCount, formatFigure, formatInterval, formatP } from '../../diagnostics/wording';
import { metricCatalog, type MetricId } from '../../engine/metrics/catalog';
import { intervalMetricIds } from '../../engine/metrics/intervals';
import { gapMetricIds } from '../../engine/metrics/subgroups';
import { flagsFor } from '../../protocol/command-line';
import { describeGoal } from '../../protocol/option-text';
import { withInterval } from '../../protocol/report/check-tables';
import { checksOf } from '../../protocol/report/checks';
import { rankedResults, subgroupFindings } from '../../protocol/report/headline';
import { periodScores } from '../../protocol/report/periods';
import type { Report, Study } from '../../protocol/report/report';
import { describeLeaks, describePairs, formatWins, type StudyTable } from '../../protocol/report/study-table';

const SHOWN: MetricId[] = ['rocAuc', 'gMean', 'f1'];

const PREFIXES = { error: 'Error: ', warning: 'Warning: ', note: '', passed: 'Passed: ' };
/** The first cells of the first and last rows of a study's table, by which its CSV is recognised. */
export const STUDY_CORNER = 'Data set';
export const STUDY_LAST_ROW = 'Mean rank';

/** Rows of text, the first being the header. The first column holds names and the others figures. */
export type TextTable = string[][];

/**
 * The tables that the terminal and Markdown share.
 * @param mostColumns How many of the important columns to list.
 */
export function reportTables(report: Report, mostColumns: number): TextTable[] {
  return [
    leaderboard(report),
    ...leaderTables(report),
    ...subgroupTables(report),
    ...periodTables(report),
    ...importanceTables(report, mostColumns),
    ...oddsRatioTables(report),
    ...scoreByKTables(report),
  ];
}

function leaderboard(report: Report): TextTable {
  const ranked = rankedResults(report);
  const header = [
    'Method',
    ranked.some(({ intervals }) => intervals) ? 'Avg precision (95% CI)' : 'Avg precision',
    ...SHOWN.map((id) => metricCatalog[id].name),
    'Caught',
    'False alarms',
  ];
  const rows = ranked.map(({ name, metrics, spread, intervals, confusion: { tp, fn, fp } }) => [
    name,
    withInterval({ metrics, intervals }, 'averagePrecision') +
      (intervals || spread.averagePrecision === null ? '' : ` ± ${formatFigure(spread.averagePrecision)}`),
    ...SHOWN.map((id) => formatFigure(metrics[id])),
    `${formatCount(tp)}/${formatCount(tp + fn)}`,
    formatCount(fp),
  ]);
  return [header, ...rows];
}

/** The leader's other figures with their intervals, for which the leaderboard has no room. */
function leaderTables(report: Report): TextTable[] {
  const [leader] = rankedResults(report);
  if (!leader?.intervals) return [];
  const rows = intervalMetricIds.slice(1).map((id) => [metricCatalog[id].name, withInterval(leader, id)]);
  return [[['Leader’s metric', 'Figure (95% CI)'], ...rows]];
}

function subgroupTables(report: Report): TextTable[] {
  return rankedResults(report).flatMap(({ name, subgroups = [] }) =>
    subgroups.map(({ column, values }) => [
      [`${name} by ${column}`, 'Rows', 'Positives', ...gapMetricIds.map((id) => metricCatalog[id].name)],
      ...values.map((one) => [
        one.label,
        formatCount(one.rows),
        formatCount(one.positives),
        ...gapMetricIds.map((id) => withInterval(one, id)),
      ]),
    ]),
  );
}

/** The sentences that go under the tables. */
export function tableFindings(report: Report): string[] {
  const ranked = rankedResults(report);
  const line = ranked[0]?.task === 'binary' ? ranked[0].calibrationLine : undefined;
  return [
    ...ranked.flatMap((result) => subgroupFindings(result).map((sentence) => `${result.name}: ${sentence}`)),
    ...ranked
      .flatMap(({ effects = [] }) => effects.filter(({ mostlyBlank }) => mostlyBlank))
      .map(({ name }) => word(note('mostly-blank', { column: name }))),
    ...(line
      ? [
          `The leader’s calibration slope is ${formatFigure(line.slope)} and its intercept ${formatFigure(line.intercept)}, where 1 and 0 are ideal.`,
        ]
      : []),
  ];
}

function periodTables(report: Report): TextTable[] {
  const [leader] = rankedResults(report);
  const rows = (leader ? periodScores(report, leader) : []).map(({ period, score, noSkill }) => [
    period,
    formatFigure(score),
    formatFigure(noSkill),
  ]);
  return rows.length > 1 ? [[['Period', leader.name, 'Guessing'], ...rows]] : [];
}

function importanceTables(report: Report, most: number): TextTable[] {
  const columns = rankedResults(report)[0]?.importance ?? [];
  const rows = columns.slice(0, most).map(({ name, drop }) => [name, formatFigure(drop)]);
  return rows.length > 0 ? [[['Column shuffled', 'Fall in avg precision'], ...rows]] : [];
}

function oddsRatioTables(report: Report): TextTable[] {
  const rows = rankedResults(report)
    .flatMap(({ oddsRatios }) => oddsRatios?.terms ?? [])
    .map(({ column, change, ratio, interval }) => [
      `${column}: ${change}`,
      formatFigure(ratio),
      interval ? formatInterval(interval) : '–',
    ]);
  return rows.length > 0 ? [[['Logistic regression', 'Odds ratio', '95% CI'], ...rows]] : [];
}

function scoreByKTables(report: Report): TextTable[] {
  const shown: MetricId[] = ['averagePrecision', ...SHOWN];
  return rankedResults(report).flatMap(({ name, scoreByK }) => {
    const rows = scoreByK?.map(({ k, metrics }) => [`k = ${k}`, ...shown.map((id) => formatFigure(metrics[id]))]);
    return rows ? [[[name, ...shown.map((id) => metricCatalog[id].name)], ...rows]] : [];
  });
}

/** What was evaluated, and how. */
export function protocol({ dataset, validation, options }: Report): string {
  const size = `${countOf(dataset.rows, 'row')} and ${countOf(dataset.features.length, 'feature')}`;
  const test = options.test === undefined ? '' : ` (${basename(options.test)})`;
  return `${size}; ${validation.description}${test}; thresholds chosen on training rows for ${describeGoal(options)}.`;
}

/** A warning if the run was stopped or is still going, which names the methods or data sets that have no result. */
export function unfinished(document: Report | Study): string[] {
  if (document.status === 'complete') return [];
  const pending =
    document.format === 'evenkeel-report'
      ? document.methods.filter(({ status }) => status === 'pending')
      : document.sets.filter(({ report, error }) => !report && error === undefined);
  return [word(warning('run-unfinished', { names: pending.map(({ name }) => name) }))];
}

/** The checks and each method's notes, in sentences. A remedy is given as its flags. */
export function disclosures(report: Report): string[] {
  return [
    ...checksOf(report).map(({ severity, text, remedy }) => {
      const how = remedy ? ` ${remedy.label}: ${flagsFor(remedy.change).join(' ')}` : '';
      return `${PREFIXES[severity]}${text}${how}`;
    }),
    ...report.methods.flatMap((result) => {
      if (result.status === 'failed') return [`${result.name} failed: ${result.error}`];
      return result.status === 'done' ? result.notes.map((note) => `${result.name}: ${note}`) : [];
    }),
  ];
}

/**
 * A study's table with its summary rows.
 * @param show Formats a score, and is told whether it is the best in its row.
 */
export function studyCells(
  { methods, rows }: StudyTable,
  text: (name: string) => string,
  show: (score: number | null, best: boolean) => string,
): TextTable {
  return [
    [STUDY_CORNER, ...methods.map(({ name }) => text(name))],
    ...rows.map(({ name, scores, best, leaks }) => [
      text(name) + (leaks.length > 0 ? ' (leak?)' : ''),
      ...scores.map((score, m) => show(score, best[m])),
    ]),
    ['Mean', ...methods.map(({ mean }) => show(mean, false))],
    ['Wins', ...methods.map(({ wins }) => formatWins(wins))],
    [STUDY_LAST_ROW, ...methods.map(({ meanRank }) => meanRank?.toFixed(2) ?? show(null, false))],
  ];
}

/** A study's tests in plain sentences. */
export function studyFindings(table: StudyTable): string[] {
  const { metric, rankedSets, friedman, criticalDifference } = table;
  return [
    `${metricCatalog[metric].name}. Means, wins and ranks are over ${countOf(rankedSets, 'data set')}.`,
    friedman &&
      `Friedman test: chi-square ${friedman.statistic.toFixed(2)} on ${countOf(friedman.df, 'degree')} of freedom, ${formatP(friedman.p)}.`,
    criticalDifference === null
      ? null
      : `Nemenyi critical difference at 5%: ${formatFigure(criticalDifference)} ranks.`,
    describePairs(table),
    describeLeaks(table),
  ].filter((sentence) => sentence !== null);
}

/** One sentence for each data set or method that failed in a study. */
export function studyFailures({ sets }: Study): string[] {
  return sets.flatMap(({ name, error, report }) => [
    ...(error === undefined ? [] : [`${name}: ${error}`]),
    ...(report?.methods ?? []).flatMap((m) => (m.status === 'failed' ? [`${name}: ${m.name} failed: ${m.error}`] : [])),
  ]);
}
