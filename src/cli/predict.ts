import type { Command } from 'commander';
import { counted, withCommas } from '../engine/dataset/names';
import { predict, type PredictJobOptions } from '../jobs/predict';
import { readFlags, runFlags } from './flags';
import { note, print, sentences, table, withProgress } from './terminal';

export function addPredict(program: Command): void {
  const command = program
    .command('predict')
    .description('add a saved model’s probability and prediction to each row of a file')
    .argument('<model>', 'a model made by "evenkeel train"')
    .argument('<file>', 'a table with the model’s columns, of any length')
    .requiredOption('--out <csv>', 'the file to write');
  runFlags(readFlags(command)).action(
    async (model: string, file: string, options: PredictJobOptions & { out: string }) => {
      const { rowCount, classes, notes } = await withProgress((control) =>
        predict(model, file, { ...options, ...control }),
      );
      print([
        table([['Prediction', 'Rows'], ...classes.map(({ label, rows }) => [label, withCommas(rows)])]),
        sentences([`Wrote ${counted(rowCount, 'row')} to ${options.out}.`]),
      ]);
      notes.forEach(note);
    },
  );
}
