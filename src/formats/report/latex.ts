import type { MetricId } from '../../engine/evaluation/metric-catalog';
import { formatFigure } from './figures';
import type { Study } from './report';
import { studyTable } from './study-table';
import { studyCells, studyFindings } from './study-text';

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

/** A table that needs no package, with each row's best score in bold. */
export function studyLatex(study: Study, metric: MetricId): string {
  const scores = studyTable(study, metric);
  const [header, ...rows] = studyCells(scores, escape, (score, best) =>
    typeof score !== 'number' ? '--' : best ? `\\textbf{${formatFigure(score)}}` : formatFigure(score),
  ).map((cells) => `    ${cells.join(' & ')} \\\\`);
  const bands = [[header], rows.slice(0, scores.rows.length), rows.slice(scores.rows.length)];
  return [
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escape(studyFindings(scores).join(' '))}}`,
    `  \\begin{tabular}{l${'r'.repeat(scores.methods.length)}}`,
    ...bands.flatMap((lines) => ['    \\hline', ...lines]),
    '    \\hline',
    '  \\end{tabular}',
    '\\end{table}\n',
  ].join('\n');
}
