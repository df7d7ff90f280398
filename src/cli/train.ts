import type { Command } from 'commander';
import type { Diagnostic } from '../diagnostics/diagnostic';
import { countOf, formatCount, quote } from '../diagnostics/wording';
import { sum } from '../engine/math/statistics';
import type { SavedModel } from '../io/model/model-file';
import { train, type TrainJobOptions } from '../jobs/train';
import { flagOf } from '../protocol/command-line';
import { describeGoal } from '../protocol/option-text';
import { addFlags, TABLE_ARGUMENT } from './flags';
import { print, printNote, sentences, withProgress } from './terminal';
import { printDiagnostics } from './written';

export function addTrain(program: Command): void {
  addFlags(program.command('train'), 'train')
    .description('fit one method on all rows and save it as a model')
    .argument(...TABLE_ARGUMENT)
    .requiredOption('--out <model>', 'the file to write, such as churn.evenkeel-model.json')
    .action(async (file: string, options: TrainJobOptions) => {
      const model = await withProgress((control) => train(file, { ...options, ...control }));
      const doubts = model.notes.filter((_, i) => model.diagnostics?.[i].severity === 'warning');
      const needs = model.recipe?.history
        ? [`To predict, it needs earlier rows: give them with ${flagOf('past')}.`]
        : [];
      print([sentences([...describe(model), ...needs, ...doubts, `Saved ${options.out}.`])]);
      for (const { name, reason } of model.giveAways) {
        printNote(
          `Warning: ${quote(name)} seems to give the target away. ${reason} If new rows will not have it, add ${flagOf('exclude')}.`,
        );
      }
      for (const { name, reason } of model.excluded) printNote(`Left out ${quote(name)}: ${reason}.`);
      printDiagnostics((model.diagnostics as Diagnostic[]).filter(({ severity }) => severity !== 'warning'));
    });
}

function describe({ method, target, classes, columns, classifiers, options }: SavedModel): string[] {
  const rows = sum(classes.map(({ rows }) => rows));
  const trained = `Trained ${method.name} on ${countOf(rows, 'row')} and ${countOf(columns.length, 'column')}`;
  if (classes.length > 2) return [`${trained} to tell the ${classes.length} classes of ${quote(target)} apart.`];
  const chosen = options.threshold === undefined ? `, chosen for ${describeGoal(options)}` : '';
  return [
    `${trained} to find ${quote(target)} = ${quote(classes[1].label)} (${formatCount(classes[1].rows)} of the rows).`,
    `It flags rows with a probability of ${Number(classifiers[0].threshold.toPrecision(3))} or more${chosen}.`,
  ];
}
