import type { Command } from 'commander';
import { countOf, formatCount } from '../diagnostics/wording';
import { balance, type BalanceJobOptions } from '../jobs/balance';
import { addFlags, TABLE_ARGUMENT } from './flags';
import { print, printNote, sentences, table, withProgress } from './terminal';

export function addBalance(program: Command): void {
  addFlags(program.command('balance'), 'balance')
    .description('write a copy of a table with its classes balanced')
    .argument(...TABLE_ARGUMENT)
    .requiredOption('--out <csv>', 'the file to write')
    .action(async (file: string, options: BalanceJobOptions & { out: string }) => {
      const { target, classes, rowCount, notes } = await withProgress((control) =>
        balance(file, { ...options, ...control }),
      );
      const counts = classes.map(({ label, before, after }) => [label, formatCount(before), formatCount(after)]);
      print([
        table([[target, 'Before', 'After'], ...counts]),
        sentences([`Wrote ${countOf(rowCount, 'row')} to ${options.out}.`]),
      ]);
      notes.forEach(printNote);
    });
}
