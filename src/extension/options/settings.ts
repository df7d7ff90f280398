// The lines of each command's options menu.
import { DEFAULT_SEED } from '../../jobs/options';
import { categoricalSetting, columnsSetting } from './columns';
import { choiceSetting, type Setting } from './menu';
import { methodOptionsSetting, methodsSetting } from './methods';
import { enterOption } from './numbers';
import { readingSetting } from './reading';
import type { Opened } from './table';
import { positiveSetting, targetSetting } from './target';
import { thresholdSetting } from './threshold';
import { groupSetting, validationSetting } from './validation';

const repeatsSetting: Setting = {
  label: 'Repeats',
  current: ({ repeats = 1 }) => String(repeats),
  edit: ({ repeats = 1 }) => enterOption('repeats', 'How many times?', 'a whole number from 1 to 100', repeats),
};

const seedSetting: Setting = {
  label: 'Seed',
  current: ({ seed = DEFAULT_SEED }) => String(seed),
  edit: ({ seed = DEFAULT_SEED }) => enterOption('seed', 'Seed', 'a whole number from 0 to 4294967295', seed),
};

const scoreByKSetting = choiceSetting('scoreByK', 'Score against k', [
  [undefined, 'No'],
  [true, 'Yes, for each EKR method'],
]);

const dataSettings = ({ inspect }: Opened): Setting[] =>
  [targetSetting, positiveSetting, columnsSetting, categoricalSetting].map((setting) => setting(inspect));

export const evaluateSettings = (file: Opened): Setting[] => [
  ...dataSettings(file),
  methodsSetting,
  methodOptionsSetting,
  validationSetting(file),
  groupSetting(file),
  repeatsSetting,
  thresholdSetting,
  scoreByKSetting,
  seedSetting,
  readingSetting,
];

export const studySettings: Setting[] = [
  methodsSetting,
  methodOptionsSetting,
  validationSetting(),
  repeatsSetting,
  thresholdSetting,
  seedSetting,
];

export const trainSettings = (file: Opened): Setting[] => [
  ...dataSettings(file),
  methodOptionsSetting,
  thresholdSetting,
  seedSetting,
  readingSetting,
];
