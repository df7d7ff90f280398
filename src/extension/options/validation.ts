import { basename } from 'node:path';
import type { Inspection } from '../../jobs/inspect';
import { unsetting, withoutConflicts } from '../../protocol/option-changes';
import { defaultOf, runOptions, type EvaluateOptions } from '../../protocol/run-options';
import { dataFilters } from '../data-file';
import { pickOne, type Choice } from '../ui/ask';
import { chooseFile } from '../ui/files';
import { kindOf } from './columns';
import { enterOption, type Setting } from './menu';
import type { Inspector } from './open-table';

type Scheme = Choice<(options: EvaluateOptions) => Promise<EvaluateOptions>>;

const NO_SCHEME = unsetting(({ label }) => label === runOptions.folds.label);

/** Lists the columns, starting with those that the inspection suggests for this role. */
function columnChoices(table: Inspection, { target }: EvaluateOptions, role?: 'group' | 'time'): Choice<string>[] {
  const reasons = new Map(
    table.suggestions.filter((one) => one.role === role).map(({ name, reason }) => [name, reason]),
  );
  return table.columns
    .filter(({ name }) => name !== target)
    .sort((a, b) => Number(reasons.has(b.name)) - Number(reasons.has(a.name)))
    .map((column) => ({
      value: column.name,
      label: column.name,
      icon: reasons.has(column.name) ? 'lightbulb' : undefined,
      description: reasons.get(column.name) ?? kindOf(column),
    }));
}

function suggestion(table: Inspection | undefined, role: 'group' | 'time'): string {
  const found = table?.suggestions.find((one) => one.role === role);
  return found ? ` (${found.name} looks like a ${role})` : '';
}

const atRandom: Scheme[] = [
  {
    label: 'Cross-validation…',
    description: 'Every row is tested once',
    value: ({ folds = defaultOf('folds') }) => enterOption('folds', 'How many folds?', folds),
  },
  {
    label: 'Hold-out…',
    description: 'One share of the rows is tested',
    value: ({ holdout = 0.25 }) => enterOption('holdout', 'What share is tested?', holdout),
  },
];

const byTheData = (inspect: Inspector): Scheme[] => [
  {
    label: 'By time…',
    description: 'Learn from the past, test on the future',
    value: async (options) => ({
      timeColumn: await pickOne('Which column is the time?', columnChoices(await inspect(options), options, 'time')),
    }),
  },
  {
    label: 'By a fold column…',
    description: 'The file says which fold each row is in',
    value: async (options) => ({
      foldColumn: await pickOne('Which column is the fold?', columnChoices(await inspect(options), options)),
    }),
  },
  {
    label: 'A separate test file…',
    description: 'Learn from this file, test on another',
    value: async () => ({ test: (await chooseFile('Which file is tested on?', { filters: dataFilters })).fsPath }),
  },
];

function describe({
  folds = defaultOf('folds'),
  holdout,
  test,
  foldColumn,
  timeColumn,
  shuffle,
}: EvaluateOptions): string {
  if (timeColumn !== undefined) return `Past against future, by ${timeColumn}`;
  if (foldColumn !== undefined) return `Folds given by ${foldColumn}`;
  if (test !== undefined) return `Test on ${basename(test)}`;
  return holdout
    ? `Hold-out of ${Number((100 * holdout).toFixed(1))}%`
    : `${folds}-fold cross-validation${shuffle ? ', always shuffled' : ''}`;
}

/** @param file Left out for a study, whose files have different columns. */
export const validationSetting = (file?: { table: Inspection; inspect: Inspector }): Setting => ({
  label: runOptions.folds.label,
  current: (options) => describe(options) + (options.timeColumn === undefined ? suggestion(file?.table, 'time') : ''),
  async edit(options) {
    const choose = await pickOne('How are rows split for testing?', [
      ...atRandom,
      ...(file ? byTheData(file.inspect) : []),
    ]);
    const changes = await choose(options);
    const redealt = changes.folds !== undefined || changes.holdout !== undefined;
    return { ...NO_SCHEME, ...withoutConflicts(changes), repeats: redealt ? options.repeats : undefined };
  },
});

export const groupSetting = ({ table, inspect }: { table: Inspection; inspect: Inspector }): Setting => ({
  label: runOptions.groupColumn.label,
  current: ({ groupColumn }) =>
    groupColumn === undefined ? `Copies of a row${suggestion(table, 'group')}` : `The rows of each ${groupColumn}`,
  async edit(options) {
    const none = { value: undefined, label: 'No column', description: 'Only copies of a row stay together' };
    const choices = [none, ...columnChoices(await inspect(options), options, 'group')];
    const groupColumn = await pickOne('Which column names the patient, customer or other group?', choices);
    return withoutConflicts({ groupColumn });
  },
});
