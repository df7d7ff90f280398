import type { Command } from 'commander';
import { counted, quote, withCommas } from '../engine/dataset/names';
import { sum } from '../engine/math/statistics';
import { defaultObjective, describeObjective } from '../engine/metrics/objective';
import type { SavedModel } from '../io/model/saved-model';
import { DEFAULT_METHOD, train, type TrainJobOptions } from '../jobs/train';
import { dataFlags, fitFlags, number, optimizeFlag } from './flags';
import { note, print, sentences, withProgress } from './terminal';

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('fit one method on all rows and save it as a model')
    .argument('<file>', 'a CSV, TSV, ARFF or KEEL table')
    .requiredOption('--out <model>', 'the file to write, such as churn.evenkeel-model.json')
    .optionsGroup('Training:')
    .option('--method <id>', `see "evenkeel methods" (default: ${DEFAULT_METHOD})`);
  optimizeFlag(command)
    .option('--threshold <probability>', 'flag rows from this probability up, whatever the objective', number)
    .option('--group-column <column>', 'keep each group together when the threshold is chosen')
    .option('--time-column <column>', 'a time column, which is not learned from')
    .option('--fold-column <column>', 'a fold column, which is not learned from');
  fitFlags(dataFlags(command)).action(async (file: string, options: TrainJobOptions) => {
    const model = await withProgress((control) => train(file, { ...options, ...control }));
    print([sentences([...describe(model), `Saved ${options.out}.`])]);
    for (const { name, reason } of model.giveAways) {
      note(
        `Warning: ${quote(name)} seems to give the target away. ${reason} If new rows will not have it, add --exclude.`,
      );
    }
    for (const { name, reason } of model.excluded) note(`Left out ${quote(name)}: ${reason}.`);
    model.notes.forEach(note);
  });
}

function describe({ method, target, classes, columns, classifiers, options }: SavedModel): string[] {
  const rows = sum(classes.map(({ rows }) => rows));
  const trained = `Trained ${method.name} on ${counted(rows, 'row')} and ${counted(columns.length, 'column')}`;
  if (classes.length > 2) return [`${trained} to tell the ${classes.length} classes of ${quote(target)} apart.`];
  const chosen =
    options.threshold === undefined ? `, chosen for ${describeObjective(options.optimize ?? defaultObjective)}` : '';
  return [
    `${trained} to find ${quote(target)} = ${quote(classes[1].label)} (${withCommas(classes[1].rows)} of the rows).`,
    `It flags rows with a probability of ${Number(classifiers[0].threshold.toPrecision(3))} or more${chosen}.`,
  ];
}
