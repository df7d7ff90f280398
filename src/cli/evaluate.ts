import type { Command } from 'commander';
import { disclosures, protocol, reportTables } from '../io/report/text';
import { evaluate } from '../jobs/evaluate';
import { headline, rankedResults } from '../protocol/report/headline';
import type { Report } from '../protocol/report/report';
import type { EvaluateOptions } from '../protocol/run-options';
import { addEvaluationFlags, TABLE_ARGUMENT } from './flags';
import { runAndExport, type OutputFlags } from './outputs';
import { print, printNote, sentences, table } from './terminal';

const COLUMNS_SHOWN = 10;

export function addEvaluate(program: Command): void {
  addEvaluationFlags(program.command('evaluate'))
    .description('find the method and threshold that catch the rare class best')
    .argument(...TABLE_ARGUMENT)
    .action(async (file: string, flags: EvaluateOptions & OutputFlags) => {
      const { json, out, html, markdown, force, ...options } = flags;
      const exports = { paths: { json: out, html, markdown }, force, inputs: [file, options.test] };
      const report = await runAndExport(exports, (control) => evaluate(file, { ...options, ...control }));
      const finished = rankedResults(report).length > 0;
      if (json) print([JSON.stringify(report)]);
      else if (finished) printReport(report);

      disclosures(report).forEach(printNote);
      if (!finished) process.exitCode = 1;
    });
}

function printReport(report: Report): void {
  print([
    sentences(headline(report)),
    ...reportTables(report, COLUMNS_SHOWN).map(table),
    sentences([`${report.source.name}: ${protocol(report)}`]),
  ]);
}
