import type { Inspection } from '../../jobs/inspect';
import { nonEmpty } from '../../protocol/option-changes';
import { runOptions, type EvaluateOptions } from '../../protocol/run-options';
import { pickMany } from '../ui/ask';
import type { Setting } from './menu';
import type { Inspector } from './table';

type Column = Inspection['columns'][number];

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
