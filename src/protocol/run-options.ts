// The one description of the run options. Schemas, flags, menus, the copied command and the comparison of runs are
// all made from it.
import * as v from 'valibot';
import { note, type Diagnostic } from '../diagnostics/diagnostic';
import { OBJECTIVE_FORMS } from '../diagnostics/messages/options';
import { settingsSchema } from '../engine/hyperparameters';
import { defaultObjective, objectiveSchema } from '../engine/metrics/objective';
import { DEFAULT_FOLDS } from '../engine/validation/plan';

export type JobName = 'evaluate' | 'train' | 'balance' | 'predict';

export interface RunOption<Value = unknown> {
  /** How a value is typed in a terminal, asked for in the editor and shown. */
  readonly kind: 'text' | 'column' | 'columns' | 'list' | 'number' | 'switch' | 'objective' | 'settings';
  readonly schema: v.GenericSchema<Value>;
  /** The jobs that take it. A study takes what `evaluate` takes. */
  readonly jobs: readonly JobName[];
  /** The heading under which the help lists its flag. */
  readonly section: 'Columns' | 'Methods' | 'Splits' | 'Thresholds' | 'Acting' | 'Running' | 'Reading';
  /** Its name in the editor. Options that are changed together share one line of the menu. */
  readonly label: string;
  readonly help: string;
  /** The help for `train`, where the option means something else there. */
  readonly trainHelp?: string;
  /** What stands for the value in the help, as in `--folds <n>`. */
  readonly placeholder?: string;
  readonly default?: Value;
  /** For a number, its range. */
  readonly accepts?: Diagnostic;
  /** The values that the editor offers, with their names. `unset` names the state in which none is chosen. */
  readonly choices?: readonly (readonly [value: Value, name: string])[];
  readonly unset?: string;
  /**
   * `with` lists the options that it cannot be combined with, and `as` is its name in the error. Only one option of
   * each pair lists the other.
   */
  readonly conflicts?: { readonly as: string; readonly with: readonly string[] };
}

const EVALUATE = ['evaluate'] as const;
const FITTING = ['evaluate', 'train'] as const;
const LEARNING = ['evaluate', 'train', 'balance'] as const;

const text = { kind: 'text', schema: v.string() } as const;
const column = { kind: 'column', schema: v.string(), placeholder: 'column' } as const;
const columns = { kind: 'columns', schema: v.array(v.string()), placeholder: 'columns' } as const;
const toggle = { kind: 'switch', schema: v.boolean() } as const;
const whole = (min: number, max: number) =>
  ({
    kind: 'number',
    schema: v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max)),
    placeholder: 'n',
    accepts: note('whole-number', { min, max }),
  }) as const;

const columnsSection = { section: 'Columns', jobs: LEARNING } as const;
const validation = { section: 'Splits', jobs: EVALUATE, label: 'Validation' } as const;
const acting = { section: 'Acting', jobs: EVALUATE } as const;
const reading = { section: 'Reading', jobs: [...LEARNING, 'predict'], unset: 'Detected' } as const;

/** The help and the menus list the options in this order. */
const table = {
  target: {
    ...column,
    ...columnsSection,
    label: 'Column to predict',
    help: 'the column to predict (default: the best guess)',
  },
  positive: {
    ...text,
    ...columnsSection,
    label: 'Class to find',
    placeholder: 'label',
    help: 'the class to find (default: the rarer one)',
  },
  include: { ...columns, ...columnsSection, label: 'Columns', help: 'keep columns that would be left out' },
  exclude: { ...columns, ...columnsSection, label: 'Columns', help: 'leave columns out' },
  categorical: {
    ...columns,
    ...columnsSection,
    label: 'Numbers that are categories',
    help: 'read columns of numbers as categories',
  },

  history: {
    ...columns,
    ...columnsSection,
    jobs: FITTING,
    label: 'History',
    help: 'learn from the earlier rows of each such entity; needs a time column',
  },
  labelDelay: {
    ...text,
    ...columnsSection,
    jobs: FITTING,
    label: 'Label delay',
    placeholder: 'time',
    help: 'how long a label takes to be known, such as 7d; history then uses older labels',
  },
  derive: {
    ...toggle,
    ...columnsSection,
    jobs: FITTING,
    label: 'Derived columns',
    help: 'derive columns from dates and text (the default)',
    unset: 'Yes',
    choices: [[false, 'No']],
  },
  keepSynthetic: {
    ...toggle,
    ...columnsSection,
    jobs: FITTING,
    label: 'Keep synthetic rows',
    help: 'keep the rows that another tool’s SMOTE seems to have made',
  },
  scoreColumn: {
    ...columns,
    ...columnsSection,
    jobs: EVALUATE,
    label: 'Another tool’s scores',
    help: 'rank a column of scores beside the methods; may be repeated',
  },
  by: {
    ...columns,
    ...columnsSection,
    jobs: EVALUATE,
    label: 'Subgroups',
    help: 'give the leader’s figures for each value of these columns',
  },
  methods: {
    kind: 'list',
    schema: v.array(v.string()),
    section: 'Methods',
    jobs: EVALUATE,
    label: 'Methods',
    placeholder: 'ids',
    help: 'see "evenkeel methods"',
    default: ['auto', 'ekr', 'kde-ensemble', 'boosting', 'balanced-forest', 'random-forest', 'logistic'] as string[],
  },
  method: {
    ...text,
    section: 'Methods',
    jobs: ['train'],
    label: 'Method',
    placeholder: 'id',
    help: 'see "evenkeel methods"',
    default: 'auto',
  },
  sampler: {
    ...text,
    section: 'Methods',
    jobs: ['balance'],
    label: 'Sampler',
    placeholder: 'id',
    help: 'see "evenkeel methods"',
    default: 'kde',
  },
  ratio: {
    kind: 'number',
    schema: v.pipe(v.number(), v.gtValue(0), v.maxValue(1)),
    section: 'Methods',
    jobs: ['balance'],
    label: 'Ratio',
    placeholder: 'share',
    help: 'rare rows for each common row, up to 1 for equal classes',
    default: 1,
  },
  set: {
    kind: 'settings',
    schema: v.record(v.string(), settingsSchema),
    section: 'Methods',
    jobs: LEARNING,
    label: 'Method options',
    placeholder: 'id.option=value',
    help: 'set an option of a method or sampler; may be repeated',
    unset: 'Defaults',
  },

  folds: {
    ...whole(2, 100),
    ...validation,
    help: 'folds of cross-validation',
    default: DEFAULT_FOLDS,
    conflicts: { as: 'a number of folds', with: ['holdout', 'test'] },
  },
  holdout: {
    kind: 'number',
    schema: v.pipe(v.number(), v.gtValue(0), v.ltValue(1)),
    ...validation,
    placeholder: 'share',
    accepts: note('share'),
    help: 'test on this share of the rows, such as 0.25, in place of folds',
    conflicts: { as: 'a hold-out share', with: ['test', 'foldColumn'] },
  },
  test: {
    ...text,
    ...validation,
    placeholder: 'file',
    help: 'test on a separate table',
    conflicts: { as: 'a test table', with: ['foldColumn'] },
  },
  foldColumn: {
    ...column,
    ...validation,
    jobs: FITTING,
    help: 'take each row’s fold from a column',
    trainHelp: 'a fold column, which is not learned from',
    conflicts: { as: 'a fold column', with: ['timeColumn'] },
  },
  timeColumn: {
    ...column,
    ...validation,
    jobs: FITTING,
    help: 'train on the past and test on the future',
    trainHelp: 'choose the threshold on the latest rows by this column',
    conflicts: { as: 'a time column', with: [] },
  },
  groupColumn: {
    ...column,
    ...validation,
    jobs: FITTING,
    label: 'Keep together',
    help: 'keep each group, such as a patient, in one fold',
    trainHelp: 'keep each group together when the threshold is chosen',
  },
  shuffle: {
    ...toggle,
    ...validation,
    jobs: FITTING,
    help: 'shuffle the rows even if the checks would split by time or entity',
    conflicts: { as: 'shuffled rows', with: ['test', 'foldColumn', 'timeColumn'] },
  },
  repeats: { ...whole(1, 100), ...validation, label: 'Repeats', help: 'times to repeat the splits', default: 1 },

  optimize: {
    kind: 'objective',
    schema: objectiveSchema,
    section: 'Thresholds',
    jobs: FITTING,
    label: 'Threshold',
    placeholder: 'objective',
    help: `choose thresholds for ${OBJECTIVE_FORMS}`,
    default: defaultObjective,
  },
  threshold: {
    kind: 'number',
    schema: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
    section: 'Thresholds',
    jobs: ['train'],
    label: 'Threshold',
    placeholder: 'probability',
    help: 'flag rows from this probability up, whatever the objective',
  },

  top: {
    ...whole(1, 1e9),
    ...acting,
    label: 'Rows to act on',
    help: 'back-test acting on this many rows, best first',
  },
  perDay: {
    ...toggle,
    ...acting,
    label: 'Rows to act on are per day',
    help: 'act on that many rows each day; needs a time column',
  },
  valueColumn: {
    ...column,
    ...acting,
    label: 'Value of a row',
    help: 'what each row is worth; rows are ranked by probability × value',
  },
  actionCost: {
    kind: 'number',
    schema: v.pipe(v.number(), v.minValue(0), v.maxValue(1e15)),
    ...acting,
    label: 'Cost of acting',
    placeholder: 'amount',
    accepts: note('amount'),
    help: 'the cost of acting on one row',
    default: 0,
  },
  successRate: {
    kind: 'number',
    schema: v.pipe(v.number(), v.gtValue(0), v.maxValue(1)),
    ...acting,
    label: 'Success rate',
    placeholder: 'share',
    accepts: note('share'),
    help: 'how often acting on a positive row saves its value',
    default: 1,
  },

  importance: {
    ...toggle,
    section: 'Running',
    jobs: EVALUATE,
    label: 'Column importance',
    help: 'measure which columns matter to the leading method',
  },
  scoreByK: {
    ...toggle,
    section: 'Running',
    jobs: EVALUATE,
    label: 'Score against k',
    help: 'score each EKR method at every k of its range',
    choices: [[true, 'Yes, for each EKR method']],
  },
  seed: {
    ...whole(0, 2 ** 32 - 1),
    section: 'Running',
    jobs: LEARNING,
    label: 'Seed',
    help: 'the seed of all random choices',
    default: 1,
  },

  sheet: {
    ...text,
    ...reading,
    label: 'Sheet',
    placeholder: 'name',
    help: 'the sheet of a workbook (default: the one with the most cells)',
  },
  separator: {
    ...text,
    ...reading,
    label: 'Separator',
    placeholder: 'character',
    help: 'the character between cells, or "tab"',
    choices: [
      [',', 'Comma'],
      [';', 'Semicolon'],
      ['\t', 'Tab'],
      ['|', 'Pipe'],
    ],
  },
  header: {
    ...toggle,
    ...reading,
    label: 'Header',
    help: 'the first row holds column names',
    choices: [
      [true, 'The first row holds the names'],
      [false, 'No header'],
    ],
  },
  encoding: {
    ...text,
    ...reading,
    label: 'Encoding',
    placeholder: 'name',
    help: 'such as utf-8, utf-16le or windows-1252',
    choices: [
      ['utf-8', 'UTF-8'],
      ['utf-16le', 'UTF-16 LE'],
      ['utf-16be', 'UTF-16 BE'],
      ['windows-1252', 'Windows-1252 (Western)'],
      ['windows-1250', 'Windows-1250 (Central European)'],
      ['windows-1251', 'Windows-1251 (Cyrillic)'],
      ['shift_jis', 'Shift JIS (Japanese)'],
      ['gb18030', 'GB 18030 (Chinese)'],
    ],
  },
  decimal: {
    kind: 'text',
    schema: v.picklist(['.', ',']),
    ...reading,
    label: 'Decimal mark',
    placeholder: 'mark',
    help: 'the decimal mark, "." or ","',
    choices: [
      ['.', 'Point, as in 1.5'],
      [',', 'Comma, as in 1,5'],
    ],
  },
  dateOrder: {
    kind: 'text',
    schema: v.picklist(['dmy', 'mdy']),
    ...reading,
    label: 'Date order',
    placeholder: 'order',
    help: 'dmy if the day comes first, or mdy',
    choices: [
      ['dmy', 'Day first'],
      ['mdy', 'Month first'],
    ],
  },
  missing: {
    kind: 'list',
    schema: v.array(v.string()),
    ...reading,
    label: 'Missing values',
    placeholder: 'cells',
    help: 'further cells that count as missing, such as -999,unknown',
    unset: 'The usual ones',
  },
} as const satisfies Record<string, RunOption>;

type Described = typeof table;
type OptionName = keyof Described;
type NameFor<Job extends JobName> = {
  [Name in OptionName]: Job extends Described[Name]['jobs'][number] ? Name : never;
}[OptionName];
type SchemaFor<Job extends JobName> = v.ObjectSchema<
  { [Name in NameFor<Job>]: v.OptionalSchema<Described[Name]['schema'], undefined> },
  undefined
>;

export const runOptions: Record<OptionName, RunOption> = table;
export const defaultOf = <Name extends OptionName>(
  name: Name,
): Described[Name] extends { default: infer Value } ? Value : undefined => runOptions[name].default as never;

export function optionsOf<Job extends JobName>(job: Job): NameFor<Job>[] {
  return (Object.keys(table) as OptionName[]).filter((name) => runOptions[name].jobs.includes(job)) as NameFor<Job>[];
}

function schemaFor<Job extends JobName>(job: Job): SchemaFor<Job> {
  return v.object(
    Object.fromEntries(optionsOf(job).map((name) => [name, v.optional(runOptions[name].schema)])),
  ) as never;
}

/** All that decides a run's figures. An option that is left out has its default. */
export const evaluateOptionsSchema = schemaFor('evaluate');
export const trainOptionsSchema = schemaFor('train');
export const balanceOptionsSchema = schemaFor('balance');
/** These override what is detected from a file. They are the only run options that `predict` takes. */
export const readOptionsSchema = schemaFor('predict');

export type EvaluateOptions = v.InferOutput<typeof evaluateOptionsSchema>;
export type TrainOptions = v.InferOutput<typeof trainOptionsSchema>;
export type BalanceOptions = v.InferOutput<typeof balanceOptionsSchema>;
export type ReadOptions = v.InferOutput<typeof readOptionsSchema>;

/** Every pair of options that contradict each other. */
export const conflictingPairs = optionsOf('evaluate').flatMap((name) =>
  (runOptions[name].conflicts?.with ?? []).map((other) => [name, other as typeof name] as const),
);
