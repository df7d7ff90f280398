// The questions about columns: the target, the class to find, and which features to use.
import { countOf, formatCount } from '../../diagnostics/wording';
import type { Inspection } from '../../jobs/inspect';
import { nonEmpty, withoutNames } from '../../protocol/option-changes';
import { runOptions, type EvaluateOptions } from '../../protocol/run-options';
import { enter, inSection, pickMany, pickOne, type Choice } from '../ui/ask';
import { nameOf } from '../ui/files';
import type { Setting } from './menu';
import type { Inspector, Opened } from './open-table';

const MOST_CLASSES_SHOWN = 4;

type Classes = Inspection['targets'][number]['classes'];

type Column = Inspection['columns'][number];

function countsOf(classes: Classes): string {
  const total = classes.reduce((sum, { rows }) => sum + rows, 0);
  const counts = classes.slice(0, MOST_CLASSES_SHOWN).map(({ label, rows }) => `${label}: ${formatCount(rows)}`);
  if (classes.length > MOST_CLASSES_SHOWN) counts.push(`${classes.length} classes in all`);
  const share = classes.length === 2 ? ` (${Number(((100 * classes[1].rows) / total).toPrecision(2))}%)` : '';
  return counts.join(' · ') + share;
}

/** Lists the possible targets, starting with the current one or, if there is none, the best guess. */
function targetChoices({ targets }: Inspection, current: string | undefined): Choice<string>[] {
  const choices = targets.map(({ name, classes }) => ({ value: name, label: name, description: countsOf(classes) }));
  if (current === undefined) return choices;
  const first = choices.find(({ value }) => value === current) ?? { value: current, label: current };
  return [first, ...choices.filter((choice) => choice !== first)];
}

/**
 * Sets a new target. It also clears the positive class, which belonged to the old one, and takes it out of `exclude`.
 */
function retarget({ target: before, exclude }: EvaluateOptions, target: string): EvaluateOptions {
  if (target === before) return {};
  return { target, positive: undefined, exclude: withoutNames(exclude, [target]) };
}

/** @param extras Other choices. They are listed after the first column, where a long list cannot hide them. */
export async function askTarget<Extra extends symbol = never>(
  { uri, table, options }: Opened,
  extras: Choice<Extra>[] = [],
): Promise<EvaluateOptions | Extra> {
  const counted = `Enter accepts the first. Classes are counted in ${table.sampled ? 'the first' : 'all'} ${countOf(table.rows, 'row')}.`;
  const title = `Which column of ${nameOf(uri)} do you want to predict?`;
  const columns = targetChoices(table, options.target);
  const others = inSection('Other columns', columns.slice(1));
  const chosen = await pickOne<string | Extra>(title, [...columns.slice(0, 1), ...extras, ...others], counted);
  return typeof chosen === 'string' ? { ...options, ...retarget(options, chosen) } : chosen;
}

export const targetSetting = (inspect: Inspector): Setting => ({
  label: runOptions.target.label,
  current: ({ target }) => target ?? 'The best guess',
  async edit(options) {
    const table = await inspect(options);
    const likely = targetChoices(table, options.target);
    const listed = new Set(likely.map(({ value }) => value));
    const others = table.columns
      .filter(({ name, kind }) => kind !== 'continuous' && !listed.has(name))
      .map(({ name }) => ({ value: name, label: name }));
    return retarget(options, await pickOne('Column to predict', [...likely, ...inSection('Other columns', others)]));
  },
});

export const positiveSetting = (inspect: Inspector): Setting => ({
  label: runOptions.positive.label,
  current: ({ positive }) => positive ?? 'The rarer of two, or each of several',
  async edit(options) {
    const { targets } = await inspect(options);
    const { classes = [] } = targets.find(({ name }) => name === options.target) ?? {};
    // The label must be typed if the column has too many classes to list, or the rare one is not in the first rows.
    if (classes.length < 2) {
      const prompt = 'Type its label. It is found against all the others.';
      return {
        positive: await enter('Class to find', prompt, options.positive ?? '', (text) => text.trim() || undefined),
      };
    }
    const usual = { value: undefined, label: classes.length > 2 ? 'Every class' : 'The rarer class' };
    const each = classes.map(({ label, rows }) => ({ value: label, label, description: countOf(rows, 'row') }));
    return { positive: await pickOne('Class to find', [usual, ...each.toReversed()]) };
  },
});

export const kindOf = ({ kind, date }: Column): string => (date ? 'date' : kind);

/** The columns that are not the target or one to split by. */
function freeColumns({ columns }: Inspection, options: EvaluateOptions): Column[] {
  const taken = [options.target, options.foldColumn, options.groupColumn, options.timeColumn];
  return columns.filter(({ name }) => !taken.includes(name));
}

export const columnsSetting = (inspect: Inspector): Setting => ({
  label: runOptions.include.label,
  current: ({ include, exclude }) =>
    [exclude && `without ${exclude.join(', ')}`, include && `with ${include.join(', ')}`].filter(Boolean).join('; ') ||
    'All but identifiers, constants and free text',
  async edit(options) {
    const columns = freeColumns(await inspect(options), options);
    const [included, excluded] = [new Set(options.include), new Set(options.exclude)];
    const choices = columns.map((column) => ({
      value: column,
      label: column.name,
      description: column.leftOut ?? kindOf(column),
      picked: column.leftOut === undefined ? !excluded.has(column.name) : included.has(column.name),
    }));
    const picked = new Set(await pickMany('Which columns may be learned from?', choices));
    const namesOf = (chosen: Column[]) => nonEmpty(chosen.map(({ name }) => name));
    return {
      include: namesOf(columns.filter((column) => picked.has(column) && column.leftOut !== undefined)),
      exclude: namesOf(columns.filter((column) => !picked.has(column) && column.leftOut === undefined)),
    };
  },
});

export const categoricalSetting = (inspect: Inspector): Setting => ({
  label: runOptions.categorical.label,
  current: ({ categorical }) => categorical?.join(', ') ?? 'None',
  async edit(options) {
    const choices = freeColumns(await inspect(options), options)
      .filter(({ kind, date }) => kind !== 'categorical' && !date)
      .map(({ name }) => ({ value: name, label: name, picked: options.categorical?.includes(name) }));
    return { categorical: nonEmpty(await pickMany('Which columns hold codes rather than amounts?', choices)) };
  },
});
