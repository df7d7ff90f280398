import type { VNode } from 'preact';
import { rankedResults } from '../../src/protocol/report/headline';
import type { Report } from '../../src/protocol/report/report';
import { isScoreColumn, type BinaryResult, type FinishedResult } from '../../src/protocol/report/result';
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

/**
 * The index of the class to show as positive. With more than two classes, it is the rarest until the reader picks one.
 */
export function usePositiveClass({ dataset: { classes, positiveLabel } }: Report): [number, (index: number) => void] {
  const [picked, pick] = useSaved('class', -1);
  if (classes.length <= 2) return [1, pick];
  return [picked in classes ? picked : classes.findIndex(({ label }) => label === positiveLabel), pick];
}

/** Selects the leader until the reader picks another method. It returns undefined while no method has finished. */
export function useSelection(report: Report): Selection | undefined {
  const [id, selectMethod] = useSaved('method', '');
  const [positiveClass, selectClass] = usePositiveClass(report);
  const ranked = rankedResults(report);
  const result = ranked.find((candidate) => candidate.id === id) ?? ranked.at(0);
  if (!result) return undefined;

  const names = report.dataset.classes.map(({ label }) => label);
  const labels = { positive: names[positiveClass], negative: result.task === 'binary' ? names[0] : 'Others' };
  const binary = binaryOf(result, positiveClass);
  return { report, ranked, result, positiveClass, binary, labels, selectMethod, selectClass };
}

export function binaryOf(result: FinishedResult, positiveClass: number): BinaryResult {
  return result.task === 'binary' ? result : result.classes[positiveClass];
}

/** The method that a Train button saves. Another tool's scores have no model, so the best of the others stands in. */
export function trainable({ result, ranked }: Selection): FinishedResult | undefined {
  return [result, ...ranked].find((one) => !isScoreColumn(one));
}

/** Line styles are given by rank, so that the leader has the solid line. */
export function methodKey({ ranked }: Selection, result: FinishedResult): Key {
  return seriesKey(result.name, ranked.indexOf(result));
}

export function SelectionBar({ selection, wholeTarget }: { selection: Selection; wholeTarget?: boolean }): VNode {
  const { report, ranked, result, positiveClass } = selection;
  const methods = ranked.map(({ id, name }) => ({ value: id, name }));
  return (
    <div class="toolbar">
      <Select label="Method" value={result.id} choices={methods} onChange={selection.selectMethod} />
      {!wholeTarget && <ClassSelect report={report} value={positiveClass} onChange={selection.selectClass} />}
    </div>
  );
}

/** Shown only where there are more than two classes. */
export function ClassSelect(props: { report: Report; value: number; onChange: (index: number) => void }): VNode | null {
  const choices = props.report.dataset.classes.map(({ label }, value) => ({ value, name: label }));
  if (choices.length <= 2) return null;
  return <Select label="Class against the rest" value={props.value} choices={choices} onChange={props.onChange} />;
}
