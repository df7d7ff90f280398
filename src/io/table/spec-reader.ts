// Reading a test file or new rows as the columns of the training table.
import { InputError, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import { driftOf } from '../../engine/checks/drift';
import type { Column } from '../../engine/dataset/dataset';
import { basicCategoryKey, categoryKey, nameFinder } from '../../engine/dataset/names';
import { addTallies, tallyCells, type Tally } from '../../engine/dataset/profile';
import { OTHER_LEVEL, requireUnambiguous, type ColumnFormat, type ColumnSpec } from '../../engine/dataset/table';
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
import { entityCode } from './dictionary';
import { sampleFormCounts, scanColumn, type ColumnScan } from './scan';

const SAMPLE_LINES = 500;

export interface CellCount {
  readonly name: string;
  readonly cells: number;
}

/** How to read one training column from a new source. It is plain data, so it can be sent to a worker. */
export interface ColumnPlan {
  readonly spec: ColumnSpec;
  /** The column's position and format in the new source. */
  readonly position: number;
  readonly format: ColumnFormat;
  /** The spec's levels by their key and, where several share a key, by their exact text. */
  readonly codes: ReadonlyMap<string, number>;
  readonly exactCodes?: ReadonlyMap<string, number>;
  /** The level of every other category, if the training table had too many to keep. */
  readonly otherCode?: number;
}

/** What a column's cells were like in one batch. */
export interface Findings {
  readonly forms: FormCounts;
  readonly unseen: number;
  readonly tally?: Tally;
}

/** Reads a new source with the column specs of the training table. Column order, case and dialect may differ. */
export class SpecReader {
  readonly plans: ColumnPlan[];
  private readonly formCounts: FormCounts[];
  private readonly unseenCells: number[];
  private readonly tallies: (Tally | undefined)[] = [];

  constructor(
    private readonly specs: readonly ColumnSpec[],
    private readonly source: TableSource,
  ) {
    const positions = locate(specs, source);
    this.formCounts = specs.map(emptyFormCounts);
    this.unseenCells = specs.map(() => 0);
    const sample = sampleFormCounts(source, SAMPLE_LINES, specs[0].spelling.basic);
    const own = this.settle(positions.map((position) => sample[position]));
    this.plans = specs.map((spec, index) => {
      const { spelling } = spec;
      const declared = spelling.basic ? undefined : source.columns[positions[index]].declared;
      const missing = [...(spelling.missing ?? []), ...(source.hints.missing ?? [])];
      // If the new rows do not show a decimal mark, a date order or a date pattern, the training table's is used.
      const format = {
        ...spelling,
        decimal: own[index].decimal ?? spelling.decimal,
        order: own[index].order ?? spelling.order,
        pattern: declared?.pattern ?? spelling.pattern,
        missing: missing.length > 0 ? missing : undefined,
      };
      return { spec, position: positions[index], format, ...codesOf(spec) };
    });
  }

  read(batch: Batch): Column[] {
    const { columns, findings } = scanBySpecs(batch, this.plans);
    this.accept(findings);
    return columns;
  }

  /**
   * Adds one batch's findings from `scanBySpecs`, in source order. It throws if they show that a column was misread.
   */
  accept(findings: readonly Findings[]): void {
    findings.forEach(({ forms, unseen, tally }, index) => {
      if (tally) this.tallies[index] = addTallies(this.tallies[index], tally);
      addFormCounts(this.formCounts[index], forms);
      this.unseenCells[index] += unseen;
    });
    this.checkFormats();
  }

  /** Counts by column the cells read so far whose category is not in the spec. */
  unseen(): CellCount[] {
    return this.counts((index) => this.unseenCells[index]);
  }

  /** Counts by column the cells read so far that failed to parse as a number or date, and so became missing. */
  parseFailures(): CellCount[] {
    return this.counts((index) => this.formCounts[index].parseFailures);
  }

  /** How the cells read so far differ from the training cells. A warning means that they cannot be the same kind. */
  changes(): Diagnostic[] {
    return this.specs.flatMap(({ name, profile, spelling }, index) => {
      const [tally, forms] = [this.tallies[index], this.formCounts[index]];
      if (!profile || !tally) return [];
      const lost = spelling.percent && forms.percents === 0 && tally.sizes[0] > 0;
      const gained = !spelling.percent && forms.percents > 0 && profile.usual && profile.usual[1] <= 1;
      if (lost || gained) return warning(lost ? 'column-lost-percent' : 'column-gained-percent', { column: name });
      return driftOf(name, profile, tally) ?? [];
    });
  }

  private counts(cellsOf: (index: number) => number): CellCount[] {
    return this.specs.map(({ name }, index) => ({ name, cells: cellsOf(index) })).filter(({ cells }) => cells > 0);
  }

  private settle(formCounts: FormCounts[]): ColumnFormat[] {
    const types = this.specs.map(({ spelling: { type, unit, naIsCode } }) => ({ type, unit, naIsCode }));
    return settleFormats(types, formCounts, this.source.hints);
  }

  /** Throws if later rows contradict the format in use, because streamed rows cannot be read again. */
  private checkFormats(): void {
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

const keyFor = ({ basic }: ColumnFormat) => (basic ? basicCategoryKey : categoryKey);

function codesOf({ levels, spelling }: ColumnSpec): Pick<ColumnPlan, 'codes' | 'exactCodes' | 'otherCode'> {
  const codesBy = (keyOf: (level: string) => string) => new Map(levels.map((level, code) => [keyOf(level), code]));
  const codes = codesBy(keyFor(spelling));
  return {
    codes,
    exactCodes: codes.size < levels.length && !spelling.basic ? codesBy(String) : undefined,
    otherCode: spelling.overflows && levels.includes(OTHER_LEVEL) ? levels.lastIndexOf(OTHER_LEVEL) : undefined,
  };
}

/** Whether an ambiguous cell such as `1.234` is read as a fraction. In an integer column it probably means 1234. */
const readsAsFraction = ({ unsure }: FormCounts, format: ColumnFormat): boolean =>
  unsure !== undefined && unsure.cell.includes(format.decimal ?? '.');

/** Whether most cells failed to parse, not counting a few repeated words that probably mean "missing". */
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

/**
 * A category that is not among a spec's levels gets the index `levels.length`. Free text has the batch's own levels.
 * @param tallied How many of the rows to tally, in place of the usual number.
 */
export function scanBySpecs(
  batch: Batch,
  plans: readonly ColumnPlan[],
  tallied?: number,
): { columns: Column[]; findings: Findings[] } {
  const count = batch.lines.length;
  const all = new Float64Array(count * plans.length);
  const findings: Findings[] = [];
  const columns = plans.map((plan, index): Column => {
    const { name, kind, levels, holds, profile } = plan.spec;
    const values = all.subarray(index * count, (index + 1) * count);
    const scan = scanColumn(batch, plan.position, plan.format, values);
    if (!holds) {
      findings.push({ ...toSpecLevels(scan, plan, values), tally: profile && tallyCells(profile, values, tallied) });
      return { name, kind, levels, values };
    }
    const keys = scan.cells!.map(categoryKey);
    const isBlank = (key: string): boolean => isMissing(key) && !(key === 'na' && plan.format.naIsCode);
    recode(
      values,
      keys.map((key, own) => (isBlank(key) ? NaN : holds === 'text' ? own : entityCode(key))),
    );
    findings.push({ forms: scan.forms, unseen: 0 });
    return { name, kind, levels: holds === 'text' ? keys : levels, values };
  });
  return { columns, findings };
}

function recode(values: Float64Array, codes: readonly number[]): void {
  for (let row = 0; row < values.length; row++) values[row] = codes[values[row]];
}

function toSpecLevels({ forms, cells, counts = [] }: ColumnScan, plan: ColumnPlan, values: Float64Array): Findings {
  let unseen = 0;
  const codes = cells?.map((cell, own) => {
    const key = keyFor(plan.format)(cell);
    const code = plan.exactCodes?.get(cell.trim()) ?? plan.codes.get(key) ?? (isMissing(key) ? NaN : plan.otherCode);
    if (code === undefined) unseen += counts[own];
    return code ?? plan.spec.levels.length;
  });
  if (codes) recode(values, codes);
  return { forms, unseen };
}
