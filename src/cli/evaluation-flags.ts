import type { Command } from 'commander';
import { defaultMethodIds } from '../engine/methods/registry';
import { dataFlags, fitFlags, names, number, optimizeFlag } from './flags';

/** The flags that `evaluate` and `study` share. Flags added after these are listed under "Output". */
export function evaluationFlags(command: Command): Command {
  command
    .optionsGroup('Evaluation:')
    .option('--methods <ids>', `see "evenkeel methods" (default: ${defaultMethodIds.join(', ')})`, names)
    .option('--folds <n>', 'folds of cross-validation (default: 5)', number)
    .option('--repeats <n>', 'times to repeat it (default: 1)', number)
    .option('--holdout <share>', 'test on this share of the rows, such as 0.25, in place of folds', number)
    .option('--test <file>', 'test on a separate table')
    .option('--fold-column <column>', 'take each row’s fold from a column')
    .option('--group-column <column>', 'keep each group, such as a patient, in one fold')
    .option('--time-column <column>', 'train on the past and test on the future');
  optimizeFlag(command)
    .option('--importance', 'measure which columns matter to the leading method')
    .option('--score-by-k', 'score each EKR method at every k of its range');
  return fitFlags(dataFlags(command))
    .optionsGroup('Output:')
    .option('--json', 'print the whole result as JSON')
    .option('--out <file>', 'save it as JSON; the editor opens *.evenkeel.json')
    .option('--html <file>', 'save it as one self-contained page')
    .option('--markdown <file>', 'save it as Markdown');
}
