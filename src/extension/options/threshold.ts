import * as v from 'valibot';
import { objectiveSchema, type Objective } from '../../engine/metrics/objective';
import { describeOption } from '../../protocol/option-text';
import { runOptions } from '../../protocol/run-options';
import { enter, pickOne, type Choice } from '../ui/ask';
import { parseNumber, type Setting } from './menu';

const goals: Choice<Objective['goal']>[] = [
  { value: 'f1', label: 'Best F1', description: 'Weighs misses against false alarms' },
  { value: 'gmean', label: 'Best G-mean', description: 'Finds both classes about equally well' },
  { value: 'cost', label: 'Lowest cost…', description: 'Given the cost of a miss and of a false alarm' },
  { value: 'recall', label: 'Recall of at least…', description: 'Catches a given share of the positive rows' },
  { value: 'precision', label: 'Precision of at least…', description: 'Keeps a given share of the alarms real' },
  { value: 'flagged', label: 'Flag at most…', description: 'A given share of all rows' },
];

export const thresholdSetting: Setting = {
  label: runOptions.optimize.label,
  current: (options) => describeOption('optimize', options),
  edit: async () => ({ optimize: await objectiveFor(await pickOne('What is the threshold chosen for?', goals)) }),
};

async function objectiveFor(goal: Objective['goal']): Promise<Objective> {
  switch (goal) {
    case 'cost':
      return { goal, miss: await enterCost('a miss', 10), falseAlarm: await enterCost('a false alarm', 1) };
    case 'recall':
    case 'precision':
      return { goal, atLeast: await enterShare(`The least ${goal} to reach`, '80%') };
    case 'flagged':
      return { goal, atMost: await enterShare('The largest share of rows to flag', '5%') };
    default:
      return { goal };
  }
}

function enterCost(of: string, usual: number): Promise<number> {
  return enter(`The cost of ${of}`, 'Use any unit, the same for both costs.', String(usual), (text) => {
    const cost = parseNumber(text);
    if (v.is(objectiveSchema, { goal: 'cost', miss: cost, falseAlarm: cost })) return cost;
    throw new RangeError('It must be a number above 0.');
  });
}

function enterShare(title: string, usual: string): Promise<number> {
  return enter(title, 'Enter a share, such as 0.25 or 25%.', usual, (text) => {
    const share = parseNumber(text);
    if (v.is(objectiveSchema, { goal: 'flagged', atMost: share })) return share;
    throw new RangeError('It must be above 0 and at most 1, or 100%.');
  });
}
