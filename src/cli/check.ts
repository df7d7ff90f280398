import type { Command } from 'commander';
import { check, type CheckJobOptions } from '../jobs/check';
import { checkFindings, checkTables } from '../protocol/report/check-tables';
import { addFlags, addResultFlags } from './flags';
import { runAndExport, type OutputFlags } from './outputs';
import { print, printNote, sentences, table } from './terminal';

const NO_LONGER_HOLDS = 3;

export function addCheck(program: Command): void {
  addResultFlags(addFlags(program.command('check'), 'predict'))
    .description('tell whether a saved model still holds up on new rows; exits 3 if not')
    .argument('<model>', 'a model made by "evenkeel train"')
    .argument('<file>', 'new rows, with or without their labels')
    .optionsGroup('History:')
    .option('--past <file>', 'earlier rows, for a model with history')
    .action(async (model: string, file: string, flags: CheckJobOptions & OutputFlags & { past?: string }) => {
      const { json, out, html, markdown, force, ...options } = flags;
      const exports = { paths: { json: out, html, markdown }, force, inputs: [model, file, options.past] };
      const result = await runAndExport(exports, (control) => check(model, file, { ...options, ...control }));
      const text = [sentences([result.verdict]), ...checkTables(result).map(table), sentences(checkFindings(result))];
      print(json ? [JSON.stringify(result)] : text.filter((block) => block !== ''));
      result.notes.forEach(printNote);
      if (result.holdsUp === false) process.exitCode = NO_LONGER_HOLDS;
    });
}
