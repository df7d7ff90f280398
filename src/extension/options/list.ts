// The menu of a list of new rows to act on.
import * as v from 'valibot';
import { formatCount } from '../../diagnostics/wording';
import type { Inspection } from '../../jobs/inspect';
import type { ListOptions } from '../../jobs/predict';
import { runOptions } from '../../protocol/run-options';
import { enter, pickOne } from '../ui/ask';
import { editOptions, enterOption, parseNumber, type Setting } from './menu';

const REASON_COUNTS = [1, 2, 3, 5, 10];
const DEFAULTS = { reasons: 3 };
/** A list of out-of-fold scores has no threshold to end it. */
const OUT_OF_FOLD_TOP = 100;

/** @param threshold The model's own. There is none for an out-of-fold list. */
export async function askListOptions(title: string, table: Inspection, threshold?: number): Promise<ListOptions> {
  const defaults: ListOptions = threshold === undefined ? { ...DEFAULTS, top: OUT_OF_FOLD_TOP } : DEFAULTS;
  const settings = [topSetting, valueSetting(table), reasonsSetting];
  if (threshold !== undefined) settings.push(thresholdSetting(threshold));
  const chosen: ListOptions = await editOptions({ title, go: 'Save the list', settings, defaults }, defaults);
  return { ...chosen, flagged: chosen.top === undefined };
}

const topSetting: Setting = {
  label: runOptions.top.label,
  current: ({ top }) => (top === undefined ? 'All that are flagged' : `The best ${formatCount(top)}`),
  edit: ({ top }) => enterOption('top', runOptions.top.label, top ?? OUT_OF_FOLD_TOP),
};

const valueSetting = ({ columns }: Inspection): Setting => ({
  label: runOptions.valueColumn.label,
  current: ({ valueColumn }) => valueColumn ?? 'The same for all',
  edit: async () => ({
    valueColumn: await pickOne('Which column says what a row is worth?', [
      { value: undefined, label: 'The same for all' },
      ...columns
        .filter(({ kind, date }) => kind !== 'categorical' && !date)
        .map(({ name }) => ({ value: name, label: name })),
    ]),
  }),
});

const reasonsSetting: Setting = {
  label: 'Reasons for each row',
  current: ({ reasons }: ListOptions) => String(reasons ?? 'None'),
  edit: async (): Promise<ListOptions> => ({
    reasons: await pickOne('How many reasons for each row?', [
      { value: undefined, label: 'None' },
      ...REASON_COUNTS.map((count) => ({ value: count, label: String(count) })),
    ]),
  }),
};

function thresholdSetting(own: number): Setting {
  const { label, schema } = runOptions.threshold;
  const shown = Number(own.toPrecision(3));
  return {
    label,
    current: ({ threshold }: ListOptions) => String(threshold ?? `${shown}, the model’s own`),
    edit: ({ threshold = shown }: ListOptions) =>
      enter(label, 'Flag rows from this probability up.', String(threshold), (text): ListOptions => {
        if (v.is(schema, parseNumber(text))) return { threshold: parseNumber(text) };
        throw new RangeError('It must be a number from 0 to 1.');
      }),
  };
}
