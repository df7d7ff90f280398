import { tidyForm } from '../../diagnostics/wording';
import type { ColumnFormat } from '../../engine/dataset/table';
import type { Cell } from '../table-source';
import { inCommonForm, readDate } from './date';
import { isAccountingZero, readLimit, readNumber } from './number';

/** What a cell looks like by itself. The forms from `Number` on are values, and those from `Date` on are dates. */
export const Form = {
  Missing: 0,
  /** Counts as missing in a number column, but as a category in a text column: `None`, `unknown`, `-`. */
  Placeholder: 1,
  /** `true` and `false` are words too, though in a column of numbers they are read as 1 and 0. */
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
const TRUTH = /^(?:true|false)$/i;
const SCIENTIFIC = /^ ?-?\d\.\d+e[-+]?\d\d?$/i;
const LONGEST_VALUE = 64;
/** For cells longer than this, `Number()` is faster than the digit loop in `readSpan`. */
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
  /** Whether that cell gave only a limit, such as `>200`. */
  isLimit = false;
  isPercent = false;

  constructor(private readonly format: ColumnFormat) {}

  formOf(cell: string): number {
    this.read(cell);
    return this.form;
  }

  /** The cell's number or date, or NaN. */
  read(cell: Cell): number {
    return typeof cell === 'string' ? this.readSpan(cell, 0, cell.length) : this.readTyped(cell);
  }

  /** Reads the cell that is a part of `text`. A plain number is read where it stands, without making a string. */
  readSpan(text: string, start: number, end: number): number {
    this.unit = undefined;
    this.isPercent = false;
    this.isLimit = false;
    const length = end - start;
    if (length === 0) return this.noValue(Form.Missing);
    let first = start;
    let lead = text.charCodeAt(start);
    if (lead === SPACE && length > 1) lead = text.charCodeAt(++first);
    // The sign is handled without a branch, because the processor cannot predict which cells are negative.
    const negative = +(lead === MINUS);
    first += negative;
    let digits = 0;
    let markAt = -1;
    let mark = 0;
    for (let i = first; i < end; i++) {
      const code = text.charCodeAt(i);
      const digit = code - ZERO;
      if (digit >>> 0 <= 9) digits = digits * 10 + digit;
      else if (mark !== 0 || (code !== POINT && code !== COMMA)) return this.readDressed(text.slice(start, end));
      else if (code === POINT && length > MANY_DIGITS) return this.readLong(text.slice(start, end));
      else {
        markAt = i;
        mark = code;
      }
    }
    const decimals = markAt < 0 ? 0 : end - markAt - 1;
    if (end === first || markAt === end - 1 || length > LONGEST_VALUE) return this.readDressed(text.slice(start, end));

    let scale = POWERS_OF_TEN[Math.min(decimals, POWERS_OF_TEN.length - 1)];
    if (markAt < 0) this.form = Form.Number;
    else {
      const comma = mark === COMMA;
      const unsure = decimals === 3 && markAt > first && markAt <= first + 3 && text.charCodeAt(first) !== ZERO;
      this.form = unsure ? Form.UnsureNumber : comma ? Form.Comma : Form.Point;
      if (unsure && comma !== (this.format.decimal === ',')) scale = 1;
    }
    // Dividing two exactly representable numbers rounds correctly. Longer numbers need the full parser.
    if (digits <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length)
      return ((1 - 2 * negative) * digits) / scale + 0;
    const cell = text.slice(start, end);
    return Number(this.form === Form.Comma ? cell.replace(',', '.') : cell);
  }

  private readTyped(cell: Exclude<Cell, string>): number {
    this.unit = undefined;
    this.isPercent = false;
    this.isLimit = false;
    if (typeof cell === 'boolean') return this.readTruth(cell);
    const value = cell === null ? NaN : Number(cell);
    if (!Number.isFinite(value)) return this.noValue(Number.isNaN(value) ? Form.Missing : Form.Placeholder);
    this.form = cell instanceof Date ? Form.Date : Form.Number;
    return value + 0;
  }

  private readTruth(truth: boolean): number {
    this.form = Form.Word;
    return this.format.basic ? NaN : Number(truth);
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
    if (!/\d/.test(text) || text.startsWith('#')) return this.readWord(text);
    const { decimal, order, type, basic } = this.format;

    // No cell is both a date and a number, so the column's own type is tried first.
    const number = type === 'date' ? undefined : readNumber(text);
    const date = number ? undefined : (readDate(text) ?? (basic ? undefined : readDate(inCommonForm(text))));
    if (date) return this.choose(Form.Date, date.dmy, date.mdy, order === 'mdy');
    const exact = type === 'date' ? readNumber(text) : number;
    const found = exact ?? (basic ? undefined : readLimit(text));
    if (!found) return this.noValue(Form.Word);
    this.isLimit = !exact;
    this.unit = found.unit;
    this.isPercent = text.includes('%');
    return this.choose(Form.Number, found['.'] + 0, found[','] + 0, decimal === ',');
  }

  private readWord(text: string): number {
    if (MISSING.test(text)) return this.noValue(Form.Missing);
    if (PLACEHOLDER.test(text)) return this.noValue(Form.Placeholder);
    if (TRUTH.test(text)) return this.readTruth(text.toLowerCase() === 'true');
    return !this.format.basic && isAccountingZero(text)
      ? this.choose(Form.Number, 0, 0, false)
      : this.noValue(Form.Word);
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
