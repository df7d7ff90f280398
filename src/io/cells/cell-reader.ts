import { tidyForm } from '../../diagnostics/wording';
import type { ColumnFormat } from '../../engine/dataset/table';
import type { Cell } from '../table-source';
import { readDate } from './date';
import { readNumber } from './number';

/** What a cell looks like by itself. The forms from `Number` on are values, and those from `Date` on are dates. */
export const Form = {
  Missing: 0,
  /** Counts as missing in a number column, but as a category in a text column: `None`, `unknown`, `-`. */
  Placeholder: 1,
  Word: 2,
  /** A number that has the same value with either decimal mark. */
  Number: 3,
  Point: 4,
  Comma: 5,
  /** A number whose value depends on the decimal mark, such as `1,234` or `1.234`. */
  UnsureNumber: 6,
  /** A date that has the same value whether the day or the month comes first. */
  Date: 7,
  DayFirst: 8,
  MonthFirst: 9,
  /** A date whose value depends on the order of day and month, such as `01/02/2024`. */
  UnsureDate: 10,
} as const;
export const FORM_COUNT = Object.keys(Form).length;

const MISSING =
  /^(?:|\?|n\/?a|n\.a\.?|nan|nat|null|<na>|<null>|\(null\)|\\n|#n\/a|#(?:div\/0|value|ref|num|null)!|#name\?)$/i;
const PLACEHOLDER = /^(?:none|nil|unknown|missing|undefined|[-–—.]+|#+|[-+]?(?:inf|infinity|∞))$/i;
const SCIENTIFIC = /^ ?-?\d\.\d+e[-+]?\d\d?$/i;
const LONGEST_VALUE = 64;
/** For cells longer than this, `Number()` is faster than the digit loop in `read`. */
const MANY_DIGITS = 14;
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const SPACE = 0x20;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/** Whether text that is already trimmed marks a missing value. */
export const isMissing = (text: string): boolean => MISSING.test(text);

/** Parses cells. It keeps the last cell's form and unit in fields, so that `read` allocates no result object. */
export class CellReader {
  /** The `Form` of the cell that was read last. */
  form: number = Form.Missing;
  /** The unit after that cell's number, if it has one. */
  unit: string | undefined = undefined;

  constructor(private readonly format: ColumnFormat) {}

  formOf(cell: string): number {
    this.read(cell);
    return this.form;
  }

  /** The cell's number or date, or NaN. */
  read(cell: Cell): number {
    this.unit = undefined;
    if (typeof cell !== 'string') return this.readTyped(cell);
    const end = cell.length;
    if (end === 0) return this.noValue(Form.Missing);
    let first = 0;
    let lead = cell.charCodeAt(0);
    if (lead === SPACE && end > 1) lead = cell.charCodeAt(++first);
    // The sign is handled without a branch, because the processor cannot predict which cells are negative.
    const negative = +(lead === MINUS);
    first += negative;
    let digits = 0;
    let markAt = -1;
    let mark = 0;
    for (let i = first; i < end; i++) {
      const code = cell.charCodeAt(i);
      const digit = code - ZERO;
      if (digit >>> 0 <= 9) digits = digits * 10 + digit;
      else if (mark !== 0 || (code !== POINT && code !== COMMA)) return this.readDressed(cell);
      else if (code === POINT && end > MANY_DIGITS) return this.readLong(cell);
      else {
        markAt = i;
        mark = code;
      }
    }
    const decimals = markAt < 0 ? 0 : end - markAt - 1;
    if (end === first || markAt === end - 1 || end > LONGEST_VALUE) return this.readDressed(cell);

    let scale = POWERS_OF_TEN[Math.min(decimals, POWERS_OF_TEN.length - 1)];
    if (markAt < 0) this.form = Form.Number;
    else {
      const comma = mark === COMMA;
      const unsure = decimals === 3 && markAt > first && markAt <= first + 3 && cell.charCodeAt(first) !== ZERO;
      this.form = unsure ? Form.UnsureNumber : comma ? Form.Comma : Form.Point;
      if (unsure && comma !== (this.format.decimal === ',')) scale = 1;
    }
    // Dividing two exactly representable numbers rounds correctly. Longer numbers need the full parser.
    if (digits <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length)
      return ((1 - 2 * negative) * digits) / scale + 0;
    return Number(this.form === Form.Comma ? cell.replace(',', '.') : cell);
  }

  private readTyped(cell: Exclude<Cell, string>): number {
    if (typeof cell === 'boolean') return this.noValue(Form.Word);
    const value = cell === null ? NaN : Number(cell);
    if (!Number.isFinite(value)) return this.noValue(Number.isNaN(value) ? Form.Missing : Form.Placeholder);
    this.form = typeof cell === 'number' ? Form.Number : Form.Date;
    return value + 0;
  }

  private readLong(cell: string): number {
    const value = Number(cell);
    const endsInDigit = (cell.charCodeAt(cell.length - 1) - ZERO) >>> 0 <= 9;
    if (!Number.isFinite(value) || !endsInDigit) return this.readDressed(cell);
    this.form = Form.Point;
    return value + 0;
  }

  private readDressed(cell: string): number {
    if (SCIENTIFIC.test(cell)) return this.choose(Form.Number, Number(cell), NaN, false);
    const text = tidyForm(cell);
    if (text.length > LONGEST_VALUE) return this.noValue(Form.Word);
    if (!/\d/.test(text) || text.startsWith('#')) {
      return this.noValue(MISSING.test(text) ? Form.Missing : PLACEHOLDER.test(text) ? Form.Placeholder : Form.Word);
    }
    const { decimal, order, type } = this.format;

    // No cell is both a date and a number, so the column's own type is tried first.
    const number = type === 'date' ? undefined : readNumber(text);
    const date = number ? undefined : readDate(text);
    if (date) return this.choose(Form.Date, date.dmy, date.mdy, order === 'mdy');
    const found = type === 'date' ? readNumber(text) : number;
    if (!found) return this.noValue(Form.Word);
    this.unit = found.unit;
    return this.choose(Form.Number, found['.'] + 0, found[','] + 0, decimal === ',');
  }

  /**
   * Picks one of a cell's two readings and sets `form`. It relies on the order of `Form`, where `base` (both readings
   * agree) is followed by "only the first is valid", "only the second is valid" and "both are valid".
   */
  private choose(base: number, first: number, second: number, preferSecond: boolean): number {
    const offset = first === second ? 0 : Number.isNaN(second) ? 1 : Number.isNaN(first) ? 2 : 3;
    this.form = base + offset;
    return offset === 2 || (offset === 3 && preferSecond) ? second : first;
  }

  private noValue(form: number): number {
    this.form = form;
    return NaN;
  }
}
