// What each new row is worth, by its value column.
import { InputError, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import { columnFinder } from '../../engine/dataset/names';
import type { ColumnSpec } from '../../engine/dataset/table';
import { typeOf } from '../../io/cells/column-format';
import type { Batch, TableSource } from '../../io/table-source';
import { sampleFormCounts } from '../../io/table/scan';
import { SpecReader } from '../../io/table/spec-reader';

const SAMPLE_ROWS = 500;

export class RowValues {
  private readonly column: string;
  private readonly reader: SpecReader;
  private readonly counts = { blanks: 0, negatives: 0, worthy: 0 };

  /** @param specs The model's columns. If one of them holds the values, it says how they are written. */
  constructor(given: string, source: TableSource, specs: readonly ColumnSpec[]) {
    const heading = columnFinder(source.columns)(given, 'valueColumn');
    const column = (this.column = heading.name);
    const spelling =
      specs.find(({ name, spelling }) => name === column && spelling.type === 'number')?.spelling ??
      typeOf(sampleFormCounts(source, SAMPLE_ROWS)[source.columns.indexOf(heading)]);
    if (spelling.type !== 'number') throw new InputError('column-not-numbers', { column, name: 'valueColumn' });
    this.reader = new SpecReader([{ name: column, kind: 'continuous', levels: [], spelling }], source);
  }

  /** As in an evaluation, a blank or negative value counts as 0. */
  read(batch: Batch): Float64Array {
    return this.reader.read(batch)[0].values.map((value) => {
      if (Number.isNaN(value)) this.counts.blanks++;
      else if (value < 0) this.counts.negatives++;
      else if (value > 0) this.counts.worthy++;
      return value > 0 ? value : 0;
    });
  }

  /** Values that are all 0 would rank nothing. */
  requireSome(): void {
    if (this.counts.worthy === 0) throw new InputError('no-row-values', { column: this.column });
  }

  diagnostics(): Diagnostic[] {
    const { blanks, negatives } = this.counts;
    return blanks + negatives > 0 ? [warning('values-unusable', { column: this.column, blanks, negatives })] : [];
  }
}
