import { describeOption } from '../../protocol/option-text';
import { runOptions } from '../../protocol/run-options';
import { enter } from '../ui/ask';
import type { Setting } from './menu';

export const labelDelaySetting: Setting = {
  label: runOptions.labelDelay.label,
  current: (options) => describeOption('labelDelay', options),
  edit: async ({ labelDelay = '' }) => ({
    labelDelay: await enter(
      'How long after an event do you know its outcome?',
      'Such as 12h, 7d or 2w. Outcomes that old then count as history. Leave it empty to use no earlier outcome.',
      labelDelay,
      (text) => text.trim() || undefined,
    ),
  }),
};
