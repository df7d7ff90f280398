import type { Command } from 'commander';
import { InputError } from '../diagnostics/diagnostic';
import { STANDARD_STREAM } from '../io/bytes/pipes';
import { disclosures, protocol, reportTables, tableFindings } from '../io/report/text';
import { evaluate } from '../jobs/evaluate';
import { headline, rankedResults } from '../protocol/report/headline';
import type { Report } from '../protocol/report/report';
import type { EvaluateOptions } from '../protocol/run-options';
import { addEvaluationFlags, number, TABLE_ARGUMENT } from './flags';
import { runAndExport, type OutputFlags } from './outputs';
import { print, printNote, sentences, table } from './terminal';

const COLUMNS_SHOWN = 10;

type Flags = EvaluateOptions & OutputFlags & { summary?: string; scores?: string; reasons?: number };

export function addEvaluate(program: Command): void {
  addEvaluationFlags(program.command('evaluate'))
    .description('find the method and threshold that catch the rare class best')
    .argument(...TABLE_ARGUMENT)
    .option('--summary <file>', 'save one printable HTML page, in plain words')
    .option('--scores <file>', 'save each row with its out-of-fold scores or, with --top, just the list')
    .option('--reasons <n>', 'add this many reasons to each row of the list', number)
    .action(async (file: string, flags: Flags) => {
      const { json, out, html, markdown, summary, ...options } = flags;
      const { force, scores } = options;
      const isPiped = scores === STANDARD_STREAM;
      if (isPiped && json) throw new InputError('scores-and-json');
      const exports = {
        paths: { json: out, html, markdown, summary },
        written: scores,
        force,
        inputs: [file, options.test],
      };
      // A summary names the columns that matter most.
      const drivers = summary === undefined ? {} : { importance: true };
      const report = await runAndExport(exports, (control) => evaluate(file, { ...drivers, ...options, ...control }));
      const finished = rankedResults(report).length > 0;
      if (json) print([JSON.stringify(report)]);
      else if (finished && isPiped) reportText(report).join('\n\n').split('\n').forEach(printNote);
      else if (finished) print(reportText(report));

      disclosures(report).forEach(printNote);
      if (!finished) process.exitCode = 1;
    });
}

function reportText(report: Report): string[] {
  return [
    sentences(headline(report)),
    ...reportTables(report, COLUMNS_SHOWN).map(table),
    sentences([...tableFindings(report), `${report.source.name}: ${protocol(report)}`]),
  ];
}
