// The lines of each command's options menu, in the order of the run options.
import { optionsOf, runOptions, type EvaluateOptions, type RunOption } from '../../protocol/run-options';
import { categoricalSetting, columnsSetting, positiveSetting, targetSetting } from './columns';
import { labelDelaySetting } from './history';
import { plainSetting, readingSetting, type Setting } from './menu';
import { methodOptionsSetting, methodsSetting } from './methods';
import type { Opened } from './open-table';
import { thresholdSetting } from './threshold';
import { groupSetting, validationSetting } from './validation';

/** The editor always measures importance, so it does not ask. */
const NOT_ASKED: (keyof EvaluateOptions)[] = ['importance'];

/**
 * Makes one menu line for each label among the `offered` options. Those without a custom `Setting` get a
 * `plainSetting`.
 */
function menuOf(offered: (option: RunOption) => boolean, file?: Opened): Setting[] {
  const ofFile = file
    ? [
        ...[targetSetting, positiveSetting, columnsSetting, categoricalSetting].map((setting) => setting(file.inspect)),
        groupSetting(file),
      ]
    : [];
  const own = [
    methodsSetting,
    methodOptionsSetting,
    validationSetting(file),
    thresholdSetting,
    labelDelaySetting,
    ...ofFile,
  ];
  const lines = optionsOf('evaluate')
    .filter((name) => offered(runOptions[name]) && !NOT_ASKED.includes(name))
    .map((name) => {
      const { section, label } = runOptions[name];
      return section === 'Reading'
        ? readingSetting
        : (own.find((setting) => setting.label === label) ?? plainSetting(name));
    });
  return [...new Set(lines)];
}

export const evaluateSettings = (file: Opened): Setting[] => menuOf(() => true, file);

/** A study has no column or reading options, because its files differ. Its page cannot show the score at each k. */
export const studySettings = menuOf(
  (option) =>
    option.section !== 'Columns' &&
    option.section !== 'Reading' &&
    option.kind !== 'column' &&
    option !== runOptions.scoreByK,
);

export const trainSettings = (file: Opened): Setting[] =>
  menuOf(({ jobs, section }) => jobs.includes('train') && section !== 'Splits', file);

export const balanceSettings = (file: Opened): Setting[] => menuOf(({ jobs }) => jobs.includes('balance'), file);
