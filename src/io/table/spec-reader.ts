import { InputError } from '../../diagnostics/errors';
import type { Column } from '../../engine/dataset/dataset';
import { categoryKey, counted, nameFinder, quote, quoteAll } from '../../engine/dataset/names';
import type { ColumnFormat, ColumnSpec } from '../../engine/dataset/table';
import { Form } from '../cells/cell-reader';
import { doubtAbout, readsAlike, settleFormats } from '../cells/spelling';
import { addFormCounts, emptyFormCounts, filledIn, type FormCounts } from '../cells/tally';
import type { Input } from '../input/input';
import type { RecordBatch } from '../input/layout';
import { sampleFormCounts } from './scan';
import { scanBySpecs, type ColumnPlan, type Findings } from './spec-scan';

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
    private readonly input: Input,
  ) {
    const positions = locate(specs, input);
    this.formCounts = specs.map(emptyFormCounts);
    this.unseenCells = specs.map(() => 0);
    const sample = sampleFormCounts(input, SAMPLE_LINES);
    const own = this.settle(positions.map((position) => sample[position]));
    this.plans = specs.map((spec, index) => ({
      spec,
      position: positions[index],
      // Where this input does not show its spelling, it is taken to be that of the earlier one.
      spelling: {
        ...spec.spelling,
        decimal: own[index].decimal ?? spec.spelling.decimal,
        order: own[index].order ?? spec.spelling.order,
      },
      codes: new Map(spec.levels.map((level, code) => [categoryKey(level), code])),
    }));
  }

  read(batch: RecordBatch): Column[] {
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
    return settleFormats(types, formCounts, this.input.hints);
  }

  /** Rows cannot be read twice here, so a spelling that later rows overturn is a fault. */
  private checkSpellings(): void {
    this.settle(this.formCounts).forEach((own, index) => {
      const [{ name, kind }, used, forms] = [this.specs[index], this.plans[index].spelling, this.formCounts[index]];
      const overturned =
        (own.decimal ?? own.order) === undefined
          ? kind === 'integer' && readsAsFraction(forms, used)
          : !readsAlike(used, own, forms);
      const doubt = doubtAbout(name, overturned ? { type: used.type } : used, forms);
      if (doubt) throw new InputError(doubt.message, doubt.line);
      if (forms.firstFailure && holdsAnotherKind(forms)) {
        const { cell, line } = forms.firstFailure;
        throw new InputError(
          `Column ${quote(name)} held ${used.type}s in training, but in ${this.input.name} it holds cells such as ${quote(cell)} on line ${line}. Write it as in the training file.`,
          line,
        );
      }
    });
  }
}

/** In a column of whole numbers, `1.234` is likelier to be thousands from another locale. */
const readsAsFraction = ({ unsure }: FormCounts, spelling: ColumnFormat): boolean =>
  unsure !== undefined && unsure.cell.includes(spelling.decimal ?? '.');

/** Most cells are strays, and not just for a word or two that stand for a missing value. */
function holdsAnotherKind(forms: FormCounts): boolean {
  const { counts, words, parseFailures } = forms;
  const excused = words.length <= (parseFailures < filledIn(forms) ? 3 : 1) ? counts[Form.Word] : 0;
  return parseFailures - counts[Form.Placeholder] - excused > Math.max(1, filledIn(forms) / 2);
}

function locate(specs: readonly ColumnSpec[], { name: file, headings, layout }: Input): number[] {
  const names = headings.map(({ name }) => name);
  const positions = specs.map(({ name }) => name).map(nameFinder(names));
  const wanted = new Set(specs.map(({ name }) => name));
  // `X` must not stand in for a missing `x` when both were features.
  const isFound = ({ name }: ColumnSpec, at: number): boolean =>
    at >= 0 && (names[at] === name || !wanted.has(names[at]));
  const missing = specs.filter((spec, index) => !isFound(spec, positions[index])).map(({ name }) => name);
  if (missing.length === 0) return positions;
  const found = layout.headerCells
    ? `Its columns are ${quoteAll(names)}.`
    : `It has no header and ${counted(names.length, 'column')}.`;
  throw new InputError(
    `${file} lacks the column${missing.length > 1 ? 's' : ''} ${quoteAll(missing)}. ${found} Add or rename columns to match the training file, or train again without ${missing.length > 1 ? 'them' : 'it'}.`,
  );
}
