// Reading a saved report, study or check, and writing one in each export format.
import { readFile } from 'node:fs/promises';
import { InputError } from '../../diagnostics/diagnostic';
import type { MetricId } from '../../engine/metrics/catalog';
import type { ExportFormat } from '../../protocol/page';
import { modelCheckSchema, type ModelCheck } from '../../protocol/report/model-check';
import { reportSchema, studySchema, type Report, type Study } from '../../protocol/report/report';
import { studyTable } from '../../protocol/report/study-table';
import { asInThePapers } from '../../protocol/split-options';
import { csvLines } from '../csv/sink';
import { parseDocument } from '../document';
import { startsWith } from '../starts-with';
import { checkHtml, renderHtml, summaryHtml } from './html';
import { checkMarkdown, reportMarkdown, studyLatex, studyMarkdown } from './markup';
import { STUDY_CORNER, STUDY_LAST_ROW, studyCells } from './text';

/** What a `.evenkeel.json` file can hold. */
export type SavedResult = Report | Study | ModelCheck;

/** Parses and validates a saved report or study. Any other text throws an `InputError`. */
export function parseReportFile(text: string): Report | Study {
  const document = parseResultFile(text);
  if (document.format === 'evenkeel-check') throw new InputError('not-a-report');
  return document;
}

/** As `parseReportFile`, but the text may also be a saved check. */
export function parseResultFile(text: string): SavedResult {
  const document = parseDocument(text, {
    noun: 'report',
    schemas: [reportSchema, studySchema, modelCheckSchema],
    foreign: new InputError('not-a-report'),
    damage: 'damaged-report',
  });
  if (document.format === 'evenkeel-check') return document;
  if (document.format === 'evenkeel-report') return upgraded(document);
  const sets = document.sets.map((set) => (set.report ? { ...set, report: upgraded(set.report) } : set));
  // A study now always records its objective, so one that does not, or has an old report, is from 0.2.0.
  const isOld = !document.options.optimize || sets.some(({ report }) => report && !report.checks);
  return {
    ...document,
    options: isOld ? { ...asInThePapers(document.options), derive: false } : document.options,
    sets,
  };
}

/** Version 0.2.0 derived no columns and never switched the split, and it left out its default objective, which was G-mean. */
const upgraded = (report: Report): Report =>
  report.checks ? report : { ...report, options: { ...asInThePapers(report.options), derive: false } };

/** A report, study or check as the text of a file. A study's Markdown, CSV and LaTeX hold its table for one `metric`. */
export async function exportText(
  document: SavedResult,
  format: ExportFormat,
  metric: MetricId = 'averagePrecision',
): Promise<string> {
  if (format === 'json') return `${JSON.stringify(document)}\n`;
  if (document.format === 'evenkeel-check') {
    if (format === 'html') return checkHtml(document);
    if (format === 'markdown') return checkMarkdown(document);
    throw new InputError('check-has-no-such-export', { name: format });
  }
  if (format === 'html') return renderHtml(document);
  if (document.format === 'evenkeel-study') {
    if (format === 'summary') throw new InputError('summary-needs-report');
    return { markdown: studyMarkdown, csv: studyCsv, latex: studyLatex }[format](document, metric);
  }
  if (format === 'summary') return summaryHtml(document);
  if (format === 'markdown') return reportMarkdown(document);
  throw new InputError('export-needs-study', { name: format });
}

function studyCsv(study: Study, metric: MetricId): string {
  const cells = studyCells(studyTable(study, metric), String, (score) => String(score ?? ''));
  return `${csvLines(cells, { separator: ',', quoted: [] }).join('\n')}\n`;
}

/** Whether a file is a study's exported table: it starts with that table's corner and ends with its summary rows. */
export async function isStudyCsv(path: string): Promise<boolean> {
  if (!(await startsWith(path, new RegExp(`^\\uFEFF?${STUDY_CORNER},`)))) return false;
  const lastLine = (await readFile(path, 'utf8')).trimEnd().split('\n').at(-1);
  return lastLine?.startsWith(`${STUDY_LAST_ROW},`) ?? false;
}
