import type { Command } from 'commander';
import { formatCount } from '../diagnostics/wording';
import { predict, type PredictJobOptions } from '../jobs/predict';
import { runOptions } from '../protocol/run-options';
import { addFlags, number, TABLE_OUTPUT } from './flags';
import { withProgress } from './terminal';
import { printDiagnostics, printWritten } from './written';

export function addPredict(program: Command): void {
  addFlags(program.command('predict'), 'predict')
    .description('add a saved model’s probability and prediction to each row of a file')
    .argument('<model>', 'a model made by "evenkeel train"')
    .argument('<file>', 'a table with the model’s columns, of any length, or - for standard input')
    .requiredOption(...TABLE_OUTPUT)
    .option('--accept-changes', 'score the rows even if a column’s units or format seem to have changed')
    .optionsGroup('Acting:')
    .option('--top <n>', 'write only this many rows, best first', number)
    .option('--flagged', 'write only the rows that are predicted positive, best first')
    .option('--value-column <column>', runOptions.valueColumn.help)
    .option('--reasons <n>', 'add this many reasons to each row that is written', number)
    .option('--threshold <probability>', 'flag rows from this probability up (default: the model’s own)', number)
    .optionsGroup('History:')
    .option('--past <file>', 'earlier rows, for a model with history')
    .action(async (model: string, file: string, options: PredictJobOptions & { out: string }) => {
      const { written, classes, diagnostics } = await withProgress((control) =>
        predict(model, file, { ...options, ...control }),
      );
      const counts = classes.map(({ label, rows }) => [label, formatCount(rows)]);
      printWritten([['Prediction', 'Rows'], ...counts], written, options.out);
      printDiagnostics(diagnostics);
    });
}
