// Reading the labels of a test file or of new rows as the classes of the training table.
import { InputError } from '../../diagnostics/diagnostic';
import { BLANK_LABEL } from '../../engine/dataset/labels';
import { textOf, type Batch, type TableSource } from '../table-source';
import { SpecReader } from './spec-reader';

/** The index of the class that pools all other labels, when the positive class was picked from several. */
const THE_REST = 0;

interface Target {
  readonly name: string;
  readonly classes: readonly string[];
  readonly againstRest: boolean;
}

/** Returns a function that gives each row's class, or NaN if it has no label. A label of no class throws `unknown`. */
export function labelReader(
  source: TableSource,
  { name, classes, againstRest }: Target,
  unknown: 'unknown-test-label' | 'unknown-past-label' = 'unknown-test-label',
): (batch: Batch) => Float64Array {
  const levels = [...classes];
  const reader = new SpecReader([{ name, kind: 'categorical', levels, spelling: { type: 'text' } }], source);
  const ofBlank = levels.includes(BLANK_LABEL) ? levels.indexOf(BLANK_LABEL) : NaN;
  return (batch) =>
    reader.read(batch)[0].values.map((level, row) => {
      if (Number.isNaN(level)) return ofBlank;
      if (level < levels.length) return level;
      if (againstRest) return THE_REST;
      const label = textOf(batch.column(reader.plans[0].position)[row]);
      throw new InputError(unknown, { line: batch.lines[row], label, labels: levels });
    });
}
