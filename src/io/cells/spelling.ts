import { quote } from '../../engine/dataset/names';
import type { ColumnFormat, DateOrder, DecimalMark, TableColumn } from '../../engine/dataset/table';
import { Form } from './cell-reader';
import { datesIn, FEW, filledIn, numbersIn, type FormCounts } from './tally';

/** What is known of a file's spelling before its cells are seen. */
export interface FormatHints {
  /** The user's word, which is final. */
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** What the format implies, which counts only if no cell says otherwise. */
  readonly usualDecimal?: DecimalMark;
}

const STRAY_SHARE = 0.05;
/** One spelling outvotes slips in the other when it is this many times as common. */
const CLEAR_MAJORITY = 10;

/** Numbers or dates, if the other cells are strays or a few words such as "not measured"; otherwise text. */
export function typeOf(forms: FormCounts): Pick<ColumnFormat, 'type' | 'unit'> {
  const { counts, withUnit } = forms;
  const [numbers, dates, words] = [numbersIn(forms) - withUnit, datesIn(forms), counts[Form.Word] + withUnit];
  const filled = numbers + dates + words;
  const mostly = (count: number): boolean => count >= 2 && filled - count <= Math.max(1, STRAY_SHARE * filled);
  if (forms.units.length === 1 && mostly(withUnit)) return { type: 'number', unit: forms.units[0] };
  const values = Math.max(numbers, dates);
  if (values === 0) return { type: filledIn(forms) > 0 ? 'text' : 'number' };
  const measured = forms.words.length <= 3 && forms.values.length > FEW && numbers + dates - values <= 1;
  if (values < filled && !mostly(values) && !measured) return { type: 'text' };
  return { type: dates > numbers ? 'date' : 'number' };
}

function vote<T>(first: T, forFirst: number, second: T, forSecond: number): T | 'mixed' | undefined {
  if (forFirst + forSecond === 0) return undefined;
  if (forFirst >= CLEAR_MAJORITY * forSecond) return first;
  return forSecond >= CLEAR_MAJORITY * forFirst ? second : 'mixed';
}

const decimalOf = (counts: number[]) => vote<DecimalMark>('.', counts[Form.Point], ',', counts[Form.Comma]);
const orderOf = (counts: number[]) => vote<DateOrder>('dmy', counts[Form.DayFirst], 'mdy', counts[Form.MonthFirst]);
const unlessMixed = <T>(choice: T | 'mixed'): T | undefined => (choice === 'mixed' ? undefined : choice);

/** Gives each column its decimal mark or date order: from the options, its own cells, or the other columns. */
export function settleFormats(
  types: readonly ColumnFormat[],
  formCounts: readonly FormCounts[],
  hints: FormatHints,
): ColumnFormat[] {
  const valued = formCounts.filter((_, column) => types[column].type !== 'text');
  const file = Object.values(Form).map((form) => valued.reduce((total, { counts }) => total + counts[form], 0));
  const fileDecimal = decimalOf(file);
  return types.map(({ type, unit }, column) => {
    const { counts } = formCounts[column];
    if (type === 'text') return { type };
    if (type === 'date') return { type, order: hints.dateOrder ?? unlessMixed(orderOf(counts) ?? orderOf(file)) };
    const decimal = hints.decimal ?? unlessMixed(decimalOf(counts) ?? fileDecimal ?? hints.usualDecimal);
    return { type, decimal, unit };
  });
}

const unsureIn = ({ counts }: FormCounts, { type }: ColumnFormat): boolean =>
  type !== 'text' && counts[type === 'date' ? Form.UnsureDate : Form.UnsureNumber] > 0;

/** Whether cells read with `assumed` have the values that `settled` would give them. */
export function readsAlike(assumed: ColumnFormat, settled: ColumnFormat, forms: FormCounts): boolean {
  if (assumed.type !== settled.type || assumed.unit !== settled.unit) return false;
  const sameMark = (assumed.decimal ?? '.') === (settled.decimal ?? '.');
  return !unsureIn(forms, settled) || (sameMark && (assumed.order ?? 'dmy') === (settled.order ?? 'dmy'));
}

/** The message for a column that has a cell with two readings and nothing to choose between them. */
export function doubtAbout(name: string, spelling: ColumnFormat, forms: FormCounts): TableColumn['doubt'] {
  if (!forms.unsure || !unsureIn(forms, spelling) || spelling.decimal || spelling.order) return undefined;
  const { cell, line } = forms.unsure;
  const choice =
    spelling.type === 'date'
      ? 'could have the day or the month first. Say which with --date-order dmy or --date-order mdy.'
      : 'could have a decimal mark or a thousands separator. Give the decimal mark with --decimal "." or --decimal ",".';
  return { message: `Line ${line}: ${quote(cell)} in column ${quote(name)} ${choice}`, line };
}
