import type { Command } from 'commander';
import { formatFigure } from '../diagnostics/wording';
import { check, type CheckJobOptions } from '../jobs/check';
import { addFlags } from './flags';
import { print, printNote, sentences, table, withProgress } from './terminal';

const NO_LONGER_HOLDS = 3;

export function addCheck(program: Command): void {
  addFlags(program.command('check'), 'predict', { writes: false })
    .description('tell whether a saved model still holds up on new rows; exits 3 if not')
    .argument('<model>', 'a model made by "evenkeel train"')
    .argument('<file>', 'new rows, with or without their labels')
    .option('--json', 'print the whole result as JSON')
    .optionsGroup('History:')
    .option('--past <file>', 'earlier rows, for a model with history')
    .action(async (model: string, file: string, { json, ...options }: CheckJobOptions & { json?: boolean }) => {
      const result = await withProgress((control) => check(model, file, { ...options, ...control }));
      const rows = result.figures.map(({ name, then, now }) => [name, formatFigure(then), formatFigure(now)]);
      const figures = rows.length > 0 ? [table([['Figure', 'Then', 'Now'], ...rows])] : [];
      print(json ? [JSON.stringify(result)] : [sentences([result.verdict]), ...figures]);
      result.notes.forEach(printNote);
      if (result.holdsUp === false) process.exitCode = NO_LONGER_HOLDS;
    });
}
