import type { Command } from 'commander';
import { counted, withCommas } from '../engine/dataset/names';
import { samplers } from '../engine/sampling/registry';
import { balance, DEFAULT_SAMPLER, type BalanceJobOptions } from '../jobs/balance';
import { dataFlags, fitFlags, number } from './flags';
import { note, print, sentences, table, withProgress } from './terminal';

export function addBalance(program: Command): void {
  const command = program
    .command('balance')
    .description('write a copy of a table with its classes balanced')
    .argument('<file>', 'a CSV, TSV, ARFF or KEEL table')
    .requiredOption('--out <csv>', 'the file to write')
    .optionsGroup('Balancing:')
    .option('--sampler <id>', `${samplers.map(({ id }) => id).join(', ')} (default: ${DEFAULT_SAMPLER})`)
    .option('--ratio <share>', 'rare rows for each common row, up to 1 (default: 1, equal classes)', number);
  fitFlags(dataFlags(command)).action(async (file: string, options: BalanceJobOptions & { out: string }) => {
    const { target, classes, rowCount, notes } = await withProgress((control) =>
      balance(file, { ...options, ...control }),
    );
    const counts = classes.map(({ label, before, after }) => [label, withCommas(before), withCommas(after)]);
    print([
      table([[target, 'Before', 'After'], ...counts]),
      sentences([`Wrote ${counted(rowCount, 'row')} to ${options.out}.`]),
    ]);
    notes.forEach(note);
  });
}
