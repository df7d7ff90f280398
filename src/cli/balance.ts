import type { Command } from 'commander';
import { formatCount } from '../diagnostics/wording';
import { balance, type BalanceJobOptions } from '../jobs/balance';
import { addFlags, TABLE_ARGUMENT, TABLE_OUTPUT } from './flags';
import { withProgress } from './terminal';
import { printDiagnostics, printWritten } from './written';

export function addBalance(program: Command): void {
  addFlags(program.command('balance'), 'balance')
    .description('write a copy of a table with its classes balanced')
    .argument(...TABLE_ARGUMENT)
    .requiredOption(...TABLE_OUTPUT)
    .action(async (file: string, options: BalanceJobOptions & { out: string }) => {
      const { target, classes, rowCount, diagnostics } = await withProgress((control) =>
        balance(file, { ...options, ...control }),
      );
      const counts = classes.map(({ label, before, after }) => [label, formatCount(before), formatCount(after)]);
      printWritten([[target, 'Before', 'After'], ...counts], rowCount, options.out);
      printDiagnostics(diagnostics);
    });
}
