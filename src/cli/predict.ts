import type { Command } from 'commander';
import { countOf, formatCount } from '../diagnostics/wording';
import { predict, type PredictJobOptions } from '../jobs/predict';
import { addFlags } from './flags';
import { print, printNote, sentences, table, withProgress } from './terminal';

export function addPredict(program: Command): void {
  addFlags(program.command('predict'), 'predict')
    .description('add a saved model’s probability and prediction to each row of a file')
    .argument('<model>', 'a model made by "evenkeel train"')
    .argument('<file>', 'a table with the model’s columns, of any length')
    .requiredOption('--out <csv>', 'the file to write')
    .action(async (model: string, file: string, options: PredictJobOptions & { out: string }) => {
      const { rowCount, classes, notes } = await withProgress((control) =>
        predict(model, file, { ...options, ...control }),
      );
      print([
        table([['Prediction', 'Rows'], ...classes.map(({ label, rows }) => [label, formatCount(rows)])]),
        sentences([`Wrote ${countOf(rowCount, 'row')} to ${options.out}.`]),
      ]);
      notes.forEach(printNote);
    });
}
