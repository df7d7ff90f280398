// Reading a test file or new rows as the columns of the training table.
import { InputError } from '../../diagnostics/diagnostic';
import type { Column } from '../../engine/dataset/dataset';
import { categoryKey, nameFinder } from '../../engine/dataset/names';
import { requireUnambiguous, type ColumnFormat, type ColumnSpec } from '../../engine/dataset/table';
import { Form, isMissing } from '../cells/cell-reader';
import {
  addFormCounts,
  ambiguityIn,
  emptyFormCounts,
  filledIn,
  readsAlike,
  settleFormats,
  type FormCounts,
} from '../cells/column-format';
import type { Batch, TableSource } from '../table-source';
import { sampleFormCounts, scanColumn } from './scan';

const SAMPLE_LINES = 500;

export interface CellCount {
  readonly name: string;
  readonly cells: number;
}

/** Reads a new input's records as the columns of an earlier one, whatever their order, case or dialect. */
export class SpecReader {
  readonly plans: ColumnPlan[];
  private readonly formCounts: FormCounts[];
  private readonly unseenCells: number[];

  constructor(
    private readonly specs: readonly ColumnSpec[],
    private readonly source: TableSource,
  ) {
    const positions = locate(specs, source);
    this.formCounts = specs.map(emptyFormCounts);
    this.unseenCells = specs.map(() => 0);
    const sample = sampleFormCounts(source, SAMPLE_LINES);
    const own = this.settle(positions.map((position) => sample[position]));
    this.plans = specs.map((spec, index) => ({
      spec,
      position: positions[index],
      // Where this input does not show its spelling, it is taken to be that of the earlier one.
      format: {
        ...spec.spelling,
        decimal: own[index].decimal ?? spec.spelling.decimal,
        order: own[index].order ?? spec.spelling.order,
      },
      codes: new Map(spec.levels.map((level, code) => [categoryKey(level), code])),
    }));
  }

  read(batch: Batch): Column[] {
    const { columns, findings } = scanBySpecs(batch, this.plans);
    this.accept(findings);
    return columns;
  }

  /** Takes in, in the input's order, what `scanBySpecs` found. It throws if the columns were misread. */
  accept(findings: readonly Findings[]): void {
    findings.forEach(({ forms, unseen }, index) => {
      addFormCounts(this.formCounts[index], forms);
      this.unseenCells[index] += unseen;
    });
    this.checkSpellings();
  }

  /** So far, the cells with a category that the specs do not have. */
  unseen(): CellCount[] {
    return this.counts((index) => this.unseenCells[index]);
  }

  /** So far, the cells of number and date columns that held something else, and were read as missing. */
  parseFailures(): CellCount[] {
    return this.counts((index) => this.formCounts[index].parseFailures);
  }

  private counts(cellsOf: (index: number) => number): CellCount[] {
    return this.specs.map(({ name }, index) => ({ name, cells: cellsOf(index) })).filter(({ cells }) => cells > 0);
  }

  private settle(formCounts: FormCounts[]): ColumnFormat[] {
    const types = this.specs.map(({ spelling }) => spelling);
    return settleFormats(types, formCounts, this.source.hints);
  }

  /** Rows cannot be read twice here, so a spelling that later rows overturn is a fault. */
  private checkSpellings(): void {
    this.settle(this.formCounts).forEach((own, index) => {
      const [{ name, kind }, used, forms] = [this.specs[index], this.plans[index].format, this.formCounts[index]];
      const overturned =
        (own.decimal ?? own.order) === undefined
          ? kind === 'integer' && readsAsFraction(forms, used)
          : !readsAlike(used, own, forms);
      requireUnambiguous({
        name,
        format: used,
        ambiguity: ambiguityIn(overturned ? { type: used.type } : used, forms),
      });
      if (forms.firstFailure && holdsAnotherKind(forms)) {
        const { cell, line } = forms.firstFailure;
        throw new InputError('column-changed-type', {
          file: this.source.name,
          column: name,
          type: used.type,
          cell,
          line,
        });
      }
    });
  }
}

/** In a column of whole numbers, `1.234` is likelier to be thousands from another locale. */
const readsAsFraction = ({ unsure }: FormCounts, format: ColumnFormat): boolean =>
  unsure !== undefined && unsure.cell.includes(format.decimal ?? '.');

/** Most cells are strays, and not just for a word or two that stand for a missing value. */
function holdsAnotherKind(forms: FormCounts): boolean {
  const { counts, words, parseFailures } = forms;
  const excused = words.length <= (parseFailures < filledIn(forms) ? 3 : 1) ? counts[Form.Word] : 0;
  return parseFailures - counts[Form.Placeholder] - excused > Math.max(1, filledIn(forms) / 2);
}

function locate(specs: readonly ColumnSpec[], { name: file, columns, hasHeader }: TableSource): number[] {
  const names = columns.map(({ name }) => name);
  const positions = specs.map(({ name }) => name).map(nameFinder(names));
  const wanted = new Set(specs.map(({ name }) => name));
  // `X` must not stand in for a missing `x` when both were features.
  const isFound = ({ name }: ColumnSpec, at: number): boolean =>
    at >= 0 && (names[at] === name || !wanted.has(names[at]));
  const missing = specs.filter((spec, index) => !isFound(spec, positions[index])).map(({ name }) => name);
  if (missing.length === 0) return positions;
  throw new InputError('columns-missing', { file, columns: missing, names, header: hasHeader });
}

/** How to read one column of an earlier input from a new one, on any thread. */
export interface ColumnPlan {
  readonly spec: ColumnSpec;
  /** Where it stands in a record, and how it is spelt there. */
  readonly position: number;
  readonly format: ColumnFormat;
  /** The spec's levels by their `categoryKey`. */
  readonly codes: ReadonlyMap<string, number>;
}

/** What a column's cells were like in one batch. */
export interface Findings {
  readonly forms: FormCounts;
  readonly unseen: number;
}

/** A category that is not among a spec's levels gets the index `levels.length`. */
export function scanBySpecs(batch: Batch, plans: readonly ColumnPlan[]): { columns: Column[]; findings: Findings[] } {
  const count = batch.lines.length;
  const all = new Float64Array(count * plans.length);
  const columns = plans.map(({ spec: { name, kind, levels } }, index): Column => {
    return { name, kind, levels, values: all.subarray(index * count, (index + 1) * count) };
  });
  return { columns, findings: plans.map((plan, index) => scanBySpec(batch, plan, columns[index].values)) };
}

function scanBySpec(batch: Batch, plan: ColumnPlan, values: Float64Array): Findings {
  const { forms, cells, counts = [] } = scanColumn(batch, plan.position, plan.format, values);
  let unseen = 0;
  const codes = cells?.map((cell, own) => {
    const key = categoryKey(cell);
    const code = plan.codes.get(key) ?? (isMissing(key) ? NaN : undefined);
    if (code === undefined) unseen += counts[own];
    return code ?? plan.spec.levels.length;
  });
  for (let row = 0; codes && row < values.length; row++) values[row] = codes[values[row]];
  return { forms, unseen };
}
