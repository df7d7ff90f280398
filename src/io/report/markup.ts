// Reports, studies and checks as Markdown, and studies as LaTeX.
import { formatFigure } from '../../diagnostics/wording';
import type { MetricId } from '../../engine/metrics/catalog';
import { checkFacts, checkFindings, checkTables, checkTitle } from '../../protocol/report/check-tables';
import { headline } from '../../protocol/report/headline';
import type { ModelCheck } from '../../protocol/report/model-check';
import type { Report, Study } from '../../protocol/report/report';
import { studyTable } from '../../protocol/report/study-table';
import {
  disclosures,
  protocol,
  reportTables,
  studyCells,
  studyFailures,
  studyFindings,
  tableFindings,
  unfinished,
  type TextTable,
} from './text';

const COLUMNS_SHOWN = 20;

/** Up to this many methods fit across an article's page at `\small`. More need `\scriptsize`. */
const FIT_WHEN_SMALL = 6;

const LATEX_COMMANDS = new Map([
  ['\\', 'textbackslash'],
  ['~', 'textasciitilde'],
  ['^', 'textasciicircum'],
  ['<', 'textless'],
  ['>', 'textgreater'],
  ['|', 'textbar'],
]);

export function reportMarkdown(report: Report): string {
  return paragraphs([
    `# ${escapeMarkdown(report.title ?? report.source.name)}`,
    ...unfinished(report).map(blockQuote),
    escapeMarkdown(headline(report).join(' ')),
    ...report.warnings.map(blockQuote),
    ...reportTables(report, COLUMNS_SHOWN).map((rows) => table(rows.map((cells) => cells.map(escapeMarkdown)))),
    escapeMarkdown(tableFindings(report).join(' ')),
    escapeMarkdown(protocol(report)),
    list(
      disclosures({ ...report, warnings: [], checks: report.checks?.filter(({ severity }) => severity !== 'warning') }),
    ),
  ]);
}

export function studyMarkdown(study: Study, metric: MetricId): string {
  const scores = studyTable(study, metric);
  return paragraphs([
    `# ${escapeMarkdown(study.title ?? 'Study')}`,
    ...unfinished(study).map(blockQuote),
    table(
      studyCells(scores, escapeMarkdown, (score, best) => (best ? `**${formatFigure(score)}**` : formatFigure(score))),
    ),
    escapeMarkdown(studyFindings(scores).join(' ')),
    list(studyFailures(study)),
  ]);
}

export function checkMarkdown(check: ModelCheck): string {
  return paragraphs([
    `# ${escapeMarkdown(checkTitle(check))}`,
    escapeMarkdown(check.verdict),
    ...checkTables(check).map((rows) => table(rows.map((cells) => cells.map(escapeMarkdown)))),
    escapeMarkdown(checkFindings(check).join(' ')),
    escapeMarkdown(`${checkFacts(check).join('; ')}.`),
    list(check.notes),
  ]);
}

/** Escapes the user's text so that it cannot start emphasis, a link, a tag, a table cell, a formula or a list. */
const escapeMarkdown = (words: string): string =>
  words.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&#~$@]|:(?=\/\/)|(?<=^\d+|www)[.)](?!\d)|^[-+=](?![\d.])/g, '\\$&');

function table([header, ...rows]: TextTable): string {
  const alignment = header.map((_, column) => (column === 0 ? '---' : '--:'));
  return [header, alignment, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const blockQuote = (text: string): string => `> ${escapeMarkdown(text)}`;
const list = (items: readonly string[]): string => items.map((item) => `- ${escapeMarkdown(item)}`).join('\n');
const paragraphs = (blocks: readonly string[]): string => `${blocks.filter((block) => block !== '').join('\n\n')}\n`;

/** A table that needs no package, with each row's best score in bold. */
export function studyLatex(study: Study, metric: MetricId): string {
  const scores = studyTable(study, metric);
  const [headings, ...body] = studyCells(scores, escapeLatex, (score, best) =>
    typeof score !== 'number' ? '--' : best ? `\\textbf{${formatFigure(score)}}` : formatFigure(score),
  );
  const [header, ...rows] = [[headings[0], ...headings.slice(1).map(stacked)], ...body].map(
    (cells) => `    ${cells.join(' & ')} \\\\`,
  );
  const bands = [[header], rows.slice(0, scores.rows.length), rows.slice(scores.rows.length)];
  return [
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escapeLatex([...unfinished(study), ...studyFindings(scores)].join(' '))}}`,
    '  \\smallskip',
    `  ${scores.methods.length > FIT_WHEN_SMALL ? '\\scriptsize' : '\\small'}`,
    '  \\setlength{\\tabcolsep}{4pt}',
    `  \\begin{tabular}{l${'r'.repeat(scores.methods.length)}}`,
    ...bands.flatMap((lines) => ['    \\hline', ...lines]),
    '    \\hline',
    '  \\end{tabular}',
    '\\end{table}\n',
  ].join('\n');
}

const escapeLatex = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[\\~^<>|&%$#_{}]/g, (sign) =>
      LATEX_COMMANDS.has(sign) ? `\\${LATEX_COMMANDS.get(sign)}{}` : `\\${sign}`,
    )
    // LaTeX would read a leading [ or * as an argument of the \\ that ends the row before.
    .replace(/^[[*]/, '{$&}');

/** Puts each word of a heading on its own line, to keep the column narrow. */
const stacked = (name: string): string => `\\shortstack[r]{\\strut ${name.replaceAll(' ', '\\\\')}}`;
