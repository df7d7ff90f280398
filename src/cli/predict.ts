import type { Command } from 'commander';
import { formatCount } from '../diagnostics/wording';
import { predict, type PredictJobOptions } from '../jobs/predict';
import { addFlags, TABLE_OUTPUT } from './flags';
import { withProgress } from './terminal';
import { printDiagnostics, printWritten } from './written';

export function addPredict(program: Command): void {
  addFlags(program.command('predict'), 'predict')
    .description('add a saved model’s probability and prediction to each row of a file')
    .argument('<model>', 'a model made by "evenkeel train"')
    .argument('<file>', 'a table with the model’s columns, of any length, or - for standard input')
    .requiredOption(...TABLE_OUTPUT)
    .option('--accept-changes', 'score the rows even if a column’s units or format seem to have changed')
    .optionsGroup('History:')
    .option('--past <file>', 'earlier rows, for a model with history')
    .action(async (model: string, file: string, options: PredictJobOptions & { out: string }) => {
      const { rowCount, classes, diagnostics } = await withProgress((control) =>
        predict(model, file, { ...options, ...control }),
      );
      const counts = classes.map(({ label, rows }) => [label, formatCount(rows)]);
      printWritten([['Prediction', 'Rows'], ...counts], rowCount, options.out);
      printDiagnostics(diagnostics);
    });
}
