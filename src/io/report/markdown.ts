import { formatFigure } from '../../diagnostics/wording';
import type { MetricId } from '../../engine/metrics/catalog';
import { headline } from '../../protocol/report/headline';
import type { Report, Study } from '../../protocol/report/report';
import { studyTable } from '../../protocol/report/study-table';
import { disclosures, protocol, reportTables, studyCells, studyFailures, studyFindings, type TextTable } from './text';

const COLUMNS_SHOWN = 20;

/** Users' text stays text: no emphasis, link, tag, table cell, formula or list can start inside it. */
const escape = (words: string): string =>
  words.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&#~$@]|:(?=\/\/)|(?<=^\d+|www)[.)](?!\d)|^[-+=](?![\d.])/g, '\\$&');

function table([header, ...rows]: TextTable): string {
  const alignment = header.map((_, column) => (column === 0 ? '---' : '--:'));
  return [header, alignment, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const list = (items: readonly string[]): string => items.map((item) => `- ${escape(item)}`).join('\n');
const paragraphs = (blocks: readonly string[]): string => `${blocks.filter((block) => block !== '').join('\n\n')}\n`;

export function reportMarkdown(report: Report): string {
  return paragraphs([
    `# ${escape(report.title ?? report.source.name)}`,
    escape(headline(report).join(' ')),
    ...report.warnings.map((warning) => `> ${escape(warning)}`),
    ...reportTables(report, COLUMNS_SHOWN).map((rows) => table(rows.map((cells) => cells.map(escape)))),
    escape(protocol(report)),
    list(disclosures(report)),
  ]);
}

export function studyMarkdown(study: Study, metric: MetricId): string {
  const scores = studyTable(study, metric);
  return paragraphs([
    `# ${escape(study.title ?? 'Study')}`,
    table(studyCells(scores, escape, (score, best) => (best ? `**${formatFigure(score)}**` : formatFigure(score)))),
    escape(studyFindings(scores).join(' ')),
    list(studyFailures(study)),
  ]);
}
