import { describeGoal, describeMethodOptions } from '../../src/protocol/option-changes';
import { readOptionNames } from '../../src/protocol/read-choices';
import type { Report } from '../../src/protocol/report/report';
import { formatCount } from '../format';

/** Everything that decides a run's figures, in words. Columns are listed only where the other run lacks them. */
function settingsOf({ source, dataset, validation, options, methods }: Report, other: Report): Map<string, string> {
  const otherKinds = new Map(other.dataset.features.map(({ name, kind }) => [name, kind]));
  const own = dataset.features
    .filter(({ name, kind }) => otherKinds.get(name) !== kind)
    .map(({ name, kind }) => (otherKinds.has(name) ? `${name} (${kind})` : name));
  const read = readOptionNames.filter((name) => options[name] !== undefined);
  return new Map([
    ['Data', `${source.name}, ${formatCount(dataset.rows)} rows, SHA-256 ${source.sha256.slice(0, 8)}`],
    ['Reading', read.map((name) => `${name} = ${JSON.stringify(options[name])}`).join(', ') || 'As detected'],
    ['Target', dataset.classes.length > 2 ? dataset.target : `${dataset.target} is “${dataset.positiveLabel}”`],
    ['Columns in this run only', own.join(', ') || 'None'],
    ['Methods', methods.map(({ name }) => name).join(', ')],
    ['Method options', describeMethodOptions(options)],
    ['Validation', validation.description],
    ['Threshold chosen for', describeGoal(options)],
    ['Seed', String(options.seed)],
  ]);
}

export function differences([a, b]: [Report, Report]): { name: string; values: string[] }[] {
  const second = settingsOf(b, a);
  return [...settingsOf(a, b)]
    .map(([name, value]) => ({ name, values: [value, second.get(name)!] }))
    .filter(({ values }) => values[0] !== values[1]);
}
