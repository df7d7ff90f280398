import type { VNode } from 'preact';
import { rankedResults } from '../../src/formats/report/headline';
import type { Report } from '../../src/formats/report/report';
import type { BinaryResult, FinishedResult } from '../../src/formats/report/result';
import { seriesKey, type Key } from '../charts/series';
import { Select } from '../controls/select';
import { useSaved } from '../view-state';

/** The method, and for a multi-class target the class, that every tab is about. */
export interface Selection {
  readonly report: Report;
  readonly ranked: readonly FinishedResult[];
  readonly result: FinishedResult;
  /** An index into the dataset's `classes`. */
  readonly positiveClass: number;
  /** The result for that class against the rest. */
  readonly binary: BinaryResult;
  readonly labels: { positive: string; negative: string };
  readonly selectMethod: (id: string) => void;
  readonly selectClass: (index: number) => void;
}

/** The leader and the rarest class until the reader picks others. Undefined while no method has finished. */
export function useSelection(report: Report): Selection | undefined {
  const [id, selectMethod] = useSaved('method', '');
  const [pickedClass, selectClass] = useSaved('class', -1);
  const ranked = rankedResults(report);
  const result = ranked.find((candidate) => candidate.id === id) ?? ranked.at(0);
  if (!result) return undefined;

  const names = report.dataset.classes.map(({ label }) => label);
  const twoClasses = result.task === 'binary';
  const rarest = names.indexOf(report.dataset.positiveLabel);
  const positiveClass = twoClasses ? 1 : pickedClass in names ? pickedClass : rarest;
  const labels = { positive: names[positiveClass], negative: twoClasses ? names[0] : 'Others' };
  const binary = binaryOf(result, positiveClass);
  return { report, ranked, result, positiveClass, binary, labels, selectMethod, selectClass };
}

export function binaryOf(result: FinishedResult, positiveClass: number): BinaryResult {
  return result.task === 'binary' ? result : result.classes[positiveClass];
}

/** By rank, so that the leader has the strongest line. */
export function methodKey({ ranked }: Selection, result: FinishedResult): Key {
  return seriesKey(result.name, ranked.indexOf(result));
}

export function SelectionBar({ selection, wholeTarget }: { selection: Selection; wholeTarget?: boolean }): VNode {
  const { report, ranked, result, positiveClass } = selection;
  const methods = ranked.map(({ id, name }) => ({ value: id, name }));
  const classes = report.dataset.classes.map(({ label }, value) => ({ value, name: label }));
  return (
    <div class="toolbar">
      <Select label="Method" value={result.id} choices={methods} onChange={selection.selectMethod} />
      {result.task === 'multi-class' && !wholeTarget && (
        <Select
          label="Class against the rest"
          value={positiveClass}
          choices={classes}
          onChange={selection.selectClass}
        />
      )}
    </div>
  );
}
