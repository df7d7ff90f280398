import { formatFigure } from '../../diagnostics/wording';
import type { MetricId } from '../../engine/metrics/catalog';
import type { Study } from '../../protocol/report/report';
import { studyTable } from '../../protocol/report/study-table';
import { studyCells, studyFindings } from './text';

/** So many methods fit across an article's page in its smaller type. */
const FIT_WHEN_SMALL = 6;

const COMMANDS = new Map([
  ['\\', 'textbackslash'],
  ['~', 'textasciitilde'],
  ['^', 'textasciicircum'],
  ['<', 'textless'],
  ['>', 'textgreater'],
  ['|', 'textbar'],
]);

const escape = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[\\~^<>|&%$#_{}]/g, (sign) => (COMMANDS.has(sign) ? `\\${COMMANDS.get(sign)}{}` : `\\${sign}`))
    // The line break before a row would take these for its own arguments.
    .replace(/^[[*]/, '{$&}');

/** A word to a line, which keeps a column little wider than its figures. */
const stacked = (name: string): string => `\\shortstack[r]{\\strut ${name.replaceAll(' ', '\\\\')}}`;

/** A table that needs no package, with each row's best score in bold. */
export function studyLatex(study: Study, metric: MetricId): string {
  const scores = studyTable(study, metric);
  const [headings, ...body] = studyCells(scores, escape, (score, best) =>
    typeof score !== 'number' ? '--' : best ? `\\textbf{${formatFigure(score)}}` : formatFigure(score),
  );
  const [header, ...rows] = [[headings[0], ...headings.slice(1).map(stacked)], ...body].map(
    (cells) => `    ${cells.join(' & ')} \\\\`,
  );
  const bands = [[header], rows.slice(0, scores.rows.length), rows.slice(scores.rows.length)];
  return [
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escape(studyFindings(scores).join(' '))}}`,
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
