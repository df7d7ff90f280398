import { InputError } from '../engine/data/errors';
import type { MetricId } from '../engine/evaluation/metric-catalog';
import { renderHtml } from './html';
import { csvLines } from './output/csv';
import { studyLatex } from './report/latex';
import { reportMarkdown, studyMarkdown } from './report/markdown';
import type { Report, Study } from './report/report';
import { studyTable } from './report/study-table';
import { studyCells } from './report/study-text';

export type ExportFormat = 'json' | 'html' | 'markdown' | 'csv' | 'latex';

/** A report or study as the text of a file. A study's Markdown, CSV and LaTeX hold its table for one `metric`. */
export async function exportText(
  document: Report | Study,
  format: ExportFormat,
  metric: MetricId = 'averagePrecision',
): Promise<string> {
  if (format === 'json') return `${JSON.stringify(document)}\n`;
  if (format === 'html') return renderHtml(document);
  if (document.format === 'evenkeel-study') {
    return { markdown: studyMarkdown, csv: studyCsv, latex: studyLatex }[format](document, metric);
  }
  if (format === 'markdown') return reportMarkdown(document);
  throw new InputError(`Only a study can be exported as ${format}. Export a report as json, html or markdown.`);
}

function studyCsv(study: Study, metric: MetricId): string {
  const cells = studyCells(studyTable(study, metric), String, (score) => String(score ?? ''));
  return `${csvLines(cells, { separator: ',', quoted: [] }).join('\n')}\n`;
}
