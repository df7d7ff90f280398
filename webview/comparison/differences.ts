import { describeOption } from '../../src/protocol/option-text';
import type { Report } from '../../src/protocol/report/report';
import { optionsOf, runOptions } from '../../src/protocol/run-options';
import { formatCount } from '../format';

/** Everything that decides a run's figures, in words. Columns are listed only where the other run lacks them. */
function settingsOf(
  { source, testSource, dataset, validation, options, methods }: Report,
  other: Report,
): Map<string, string> {
  const otherKinds = new Map(other.dataset.features.map(({ name, kind }) => [name, kind]));
  const own = dataset.features
    .filter(({ name, kind }) => otherKinds.get(name) !== kind)
    .map(({ name, kind }) => (otherKinds.has(name) ? `${name} (${kind})` : name));
  // Column, method and split options are skipped here, because the rows below show their outcome from the report.
  const others = optionsOf('evaluate').filter((name) => {
    const { section, kind } = runOptions[name];
    const onlyMeasuresMore = section === 'Running' && kind === 'switch';
    return name !== 'methods' && section !== 'Columns' && section !== 'Splits' && !onlyMeasuresMore;
  });
  return new Map([
    ['Data', `${source.name}, ${formatCount(dataset.rows)} rows, SHA-256 ${source.sha256.slice(0, 8)}`],
    [
      'Test file',
      testSource ? `${testSource.name}, SHA-256 ${testSource.sha256.slice(0, 8)}` : (options.test ?? 'None'),
    ],
    ['Target', dataset.classes.length > 2 ? dataset.target : `${dataset.target} is “${dataset.positiveLabel}”`],
    ['Columns in this run only', own.join(', ') || 'None'],
    ['Methods', methods.map(({ name }) => name).join(', ')],

    ['Validation', validation.description],
    ...others.map((name): [string, string] => [runOptions[name].label, describeOption(name, options)]),
  ]);
}

export function differences([a, b]: [Report, Report]): { name: string; values: string[] }[] {
  const second = settingsOf(b, a);
  return [...settingsOf(a, b)]
    .map(([name, value]) => ({ name, values: [value, second.get(name)!] }))
    .filter(({ values }) => values[0] !== values[1]);
}
