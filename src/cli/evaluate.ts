import type { Command } from 'commander';
import { disclosures, protocol, reportTables } from '../io/report/text';
import { evaluate } from '../jobs/evaluate';
import { headline, rankedResults } from '../protocol/report/headline';
import type { Report } from '../protocol/report/report';
import type { EvaluateOptions } from '../protocol/run-options';
import { evaluationFlags } from './evaluation-flags';
import { runAndExport, type OutputFlags } from './outputs';
import { note, print, sentences, table } from './terminal';

const COLUMNS_SHOWN = 10;

export function addEvaluate(program: Command): void {
  evaluationFlags(program.command('evaluate'))
    .description('find the method and threshold that catch the rare class best')
    .argument('<file>', 'a CSV, TSV, ARFF or KEEL table')
    .action(async (file: string, flags: EvaluateOptions & OutputFlags) => {
      const { json, out, html, markdown, force, ...options } = flags;
      const exports = { paths: { json: out, html, markdown }, force, inputs: [file, options.test] };
      const report = await runAndExport(exports, (control) => evaluate(file, { ...options, ...control }));
      const finished = rankedResults(report).length > 0;
      if (json) print([JSON.stringify(report)]);
      else if (finished) printReport(report);
      for (const warning of report.warnings) note(`Warning: ${warning}`);
      disclosures(report).forEach(note);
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
