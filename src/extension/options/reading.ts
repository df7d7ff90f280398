import { readChoices, readOptionNames } from '../../protocol/read-choices';
import type { EvaluateOptions, ReadOptions } from '../../protocol/run-options';
import { choiceSetting, describeChanges, editOptions, type Setting } from './menu';

const settings = readOptionNames.map((name) =>
  choiceSetting(name, readChoices[name].label, [[undefined, 'Detected'], ...readChoices[name].values]),
);

/** Has every name, set or not, so that spreading it replaces all the read options. */
export const readOptionsOf = (options: EvaluateOptions): ReadOptions =>
  Object.fromEntries(readOptionNames.map((name) => [name, options[name]]));

export const readingSetting: Setting = {
  label: 'How the file is read',
  current: (options) => describeChanges(settings, options, {}).join(', ') || 'Detected',
  edit: async (options) =>
    readOptionsOf(await editOptions({ title: 'How the file is read', go: 'Done', settings, defaults: {} }, options)),
};
