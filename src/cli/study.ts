import { Option, type Command } from 'commander';
import { formatFigure } from '../diagnostics/wording';
import { metricIds, type MetricId } from '../engine/metrics/catalog';
import { papersObjective } from '../engine/metrics/objective';
import { studyCells, studyFailures, studyFindings } from '../io/report/text';
import { dataFiles, study } from '../jobs/study';
import { nameAsFlag } from '../protocol/command-line';
import type { Study } from '../protocol/report/report';
import { studyTable } from '../protocol/report/study-table';
import type { EvaluateOptions } from '../protocol/run-options';
import { addEvaluationFlags } from './flags';
import { runAndExport, type OutputFlags } from './outputs';
import { print, printNote, sentences, table } from './terminal';

type Flags = EvaluateOptions & OutputFlags & { csv?: string; latex?: string; metric: MetricId };

export function addStudy(program: Command): void {
  addEvaluationFlags(program.command('study'), { optimize: papersObjective })
    .description('compare methods over many data sets, with ranks and the Friedman and Nemenyi tests')
    .argument('<paths...>', 'tables, or folders of tables')
    .option('--csv <file>', 'save its table as CSV')
    .option('--latex <file>', 'save its table as LaTeX')
    .addOption(new Option('--metric <id>', 'the table’s metric').choices(metricIds).default('averagePrecision'))
    .action(async (paths: string[], flags: Flags) => {
      const { json, out, html, markdown, csv, latex, metric, force, ...options } = flags;
      const files = await dataFiles(paths);
      const inputs = [...files, options.test];
      const exports = { paths: { json: out, html, markdown, csv, latex }, metric, force, inputs };
      const result = await runAndExport(exports, (control) =>
        study(files, { ...options, ...control, optionName: nameAsFlag }),
      );
      const anyRead = result.sets.some(({ report }) => report);
      if (json) print([JSON.stringify(result)]);
      else if (anyRead) printStudy(result, metric);
      studyFailures(result).forEach(printNote);
      if (!anyRead) process.exitCode = 2;
    });
}

function printStudy(result: Study, metric: MetricId): void {
  const scores = studyTable(result, metric);
  const cells = studyCells(scores, String, (score, best) => `${best ? '*' : ''}${formatFigure(score)}`);
  print([table(cells), sentences(studyFindings(scores))]);
}
