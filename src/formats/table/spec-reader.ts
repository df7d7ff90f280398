import type { ColumnSpec } from '../../engine/data/column-spec';
import type { Column } from '../../engine/data/dataset';
import { InputError } from '../../engine/data/errors';
import type { Spelling } from '../../engine/data/table';
import { categoryKey, counted, nameFinder, quote, quoteAll } from '../../engine/data/text';
import { Form, isMissing } from '../cells/cell-reader';
import { doubtAbout, readsAlike, settleSpellings } from '../cells/spelling';
import { addTally, emptyTally, filledIn, type Tally } from '../cells/tally';
import type { Input } from '../input/input';
import type { RecordBatch } from '../input/layout';
import { sampleTallies, scanColumn } from './scan';

const SAMPLE_LINES = 500;

export interface CellCount {
  readonly name: string;
  readonly cells: number;
}

/** Reads a new input's records as the columns of an earlier one, whatever their order, case or dialect. */
export class SpecReader {
  /** Where each spec's column stands in a record. */
  readonly positions: number[];
  /** How each is spelt in this input. */
  readonly spellings: Spelling[];
  private readonly tallies: Tally[];
  private readonly codes: Map<string, number>[];
  private readonly unseenCells: number[];

  constructor(
    private readonly specs: readonly ColumnSpec[],
    private readonly input: Input,
  ) {
    this.positions = locate(specs, input);
    this.tallies = specs.map(emptyTally);
    this.codes = specs.map(({ levels }) => new Map(levels.map((level, code) => [categoryKey(level), code])));
    this.unseenCells = specs.map(() => 0);
    const sample = sampleTallies(input, SAMPLE_LINES);
    const own = this.settle(this.positions.map((position) => sample[position]));
    // Where this input does not show its spelling, it is taken to be that of the earlier one.
    this.spellings = specs.map(({ spelling }, index) => ({
      ...spelling,
      decimal: own[index].decimal ?? spelling.decimal,
      order: own[index].order ?? spelling.order,
    }));
  }

  /** A category that is not among a spec's levels gets the index `levels.length`. */
  read(batch: RecordBatch): Column[] {
    const columns = this.specs.map(({ name, kind, levels }, index): Column => {
      const values = new Float64Array(batch.rows.length);
      const { tally, cells, counts = [] } = scanColumn(batch, this.positions[index], this.spellings[index], values);
      addTally(this.tallies[index], tally);
      const codes = cells?.map((cell, code) => this.codeOf(index, cell, counts[code]));
      for (let row = 0; codes && row < values.length; row++) values[row] = codes[values[row]];
      return { name, kind, levels, values };
    });
    this.checkSpellings();
    return columns;
  }

  /** So far, the cells with a category that the specs do not have. */
  unseen(): CellCount[] {
    return this.counts((index) => this.unseenCells[index]);
  }

  /** So far, the cells of number and date columns that held something else, and were read as missing. */
  strays(): CellCount[] {
    return this.counts((index) => this.tallies[index].strays);
  }

  private counts(cellsOf: (index: number) => number): CellCount[] {
    return this.specs.map(({ name }, index) => ({ name, cells: cellsOf(index) })).filter(({ cells }) => cells > 0);
  }

  private codeOf(index: number, cell: string, count: number): number {
    const key = categoryKey(cell);
    const code = this.codes[index].get(key) ?? (isMissing(key) ? NaN : undefined);
    if (code === undefined) this.unseenCells[index] += count;
    return code ?? this.specs[index].levels.length;
  }

  private settle(tallies: Tally[]): Spelling[] {
    const types = this.specs.map(({ spelling }) => spelling);
    return settleSpellings(types, tallies, this.input.hints);
  }

  /** Rows cannot be read twice here, so a spelling that later rows overturn is a fault. */
  private checkSpellings(): void {
    this.settle(this.tallies).forEach((own, index) => {
      const [{ name, kind }, used, tally] = [this.specs[index], this.spellings[index], this.tallies[index]];
      const overturned =
        (own.decimal ?? own.order) === undefined
          ? kind === 'integer' && readsAsFraction(tally, used)
          : !readsAlike(used, own, tally);
      const doubt = doubtAbout(name, overturned ? { type: used.type } : used, tally);
      if (doubt) throw new InputError(doubt.message, doubt.line);
      if (tally.stray && holdsAnotherKind(tally)) {
        const { cell, line } = tally.stray;
        throw new InputError(
          `Column ${quote(name)} held ${used.type}s in training, but in ${this.input.name} it holds cells such as ${quote(cell)} on line ${line}. Write it as in the training file.`,
          line,
        );
      }
    });
  }
}

/** In a column of whole numbers, `1.234` is likelier to be thousands from another locale. */
const readsAsFraction = ({ unsure }: Tally, spelling: Spelling): boolean =>
  unsure !== undefined && unsure.cell.includes(spelling.decimal ?? '.');

/** Most cells are strays, and not just for a word or two that stand for a missing value. */
function holdsAnotherKind(tally: Tally): boolean {
  const { counts, words, strays } = tally;
  const excused = words.length <= (strays < filledIn(tally) ? 3 : 1) ? counts[Form.Word] : 0;
  return strays - counts[Form.Placeholder] - excused > Math.max(1, filledIn(tally) / 2);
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
    `${file} lacks the column${missing.length > 1 ? 's' : ''} ${quoteAll(missing)}. ${found} Add or rename columns to match the training file.`,
  );
}
