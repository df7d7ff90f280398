// Deciding a table's recipe: which columns are used as they are, and which are derived from dates, text and history.
import { InputError } from '../../diagnostics/diagnostic';
import type { Exclusion } from '../../diagnostics/messages/columns';
import { derivedNames } from '../../diagnostics/messages/features';
import { statsOf } from '../../engine/checks/column-roles';
import { clockOf, dateSteps, historySteps, spanOf } from '../../engine/checks/derivations';
import { continuousColumn, type Column } from '../../engine/dataset/dataset';
import { categoryKey } from '../../engine/dataset/names';
import type { ColumnSpec, TableColumn } from '../../engine/dataset/table';
import { parseDelay, type Clock } from '../../engine/features/durations';
import { applyRecipe, sourcesOf, type Recipe, type Step } from '../../engine/features/recipe';
import { sharedCopy } from '../../engine/math/arrays';
import { entityCode } from '../../io/table/dictionary';
import type { EvaluateOptions } from '../../protocol/run-options';

/** A column of the table, as it was read and as a recipe takes it. Both have only the rows that are used. */
export interface Input {
  readonly read: TableColumn;
  readonly column: Column;
  readonly holds?: ColumnSpec['holds'];
}

export interface Ingredients {
  /** The columns that could be features as they are. */
  readonly plain: readonly Input[];
  readonly texts: readonly TableColumn[];
  readonly entities: readonly TableColumn[];
  /** The column that says when each row happened. */
  readonly time?: TableColumn;
  /** The columns that the user asked to keep. */
  readonly included: ReadonlySet<string>;
  /** The names of all the table's columns. */
  readonly names: readonly string[];
  readonly classOf: Uint8Array;
  readonly positive: number;
  readonly againstRest: boolean;
}

export interface Derivation {
  /** It is left out if the features are just the inputs. */
  readonly recipe?: Recipe;
  readonly inputs: readonly Input[];
  readonly features: readonly Column[];
  /** The columns that were considered here and left out. */
  readonly leftOut: ReadonlyMap<string, Exclusion>;
}

export function derive(ingredients: Ingredients, options: EvaluateOptions): Derivation {
  const { plain, texts, entities, time, included, classOf, positive } = ingredients;
  const clock = time && clockOf(time);
  const dated = options.derive === false ? [] : plain.filter(({ read }) => read.format.type === 'date');
  const dates = dated.map(({ read }) => clockOf(read)).filter(({ name, unit }) => unit && name !== time?.name);
  const event = options.derive !== false && clock?.unit ? clock : undefined;
  // New rows are later than all the training rows, so a model could only misuse the dates themselves.
  const replaced = new Set(
    (event ? [event, ...dates] : []).map(({ name }) => name).filter((name) => !included.has(name)),
  );
  const kept = plain.filter(({ column }) => !replaced.has(column.name));
  const history = clock && entities.length > 0 ? historyOf(clock, ingredients, options.labelDelay) : undefined;
  const entityNames = entities.map(({ name }) => name);

  const taken = new Set(ingredients.names);
  const derived = [
    ...texts.map(({ name }): Step => ({ kind: 'length', name: derivedNames.length(name), column: name })),
    ...dateSteps(dates, event),
    ...(history ? historySteps(entityNames, clock!, numbersAmong(kept), history.labelDelay !== undefined) : []),
  ].map((step) => (taken.has(step.name) ? { ...step, name: derivedNames.distinct(step.name) } : step));
  const unwanted = derived.filter(({ name }) => options.exclude?.includes(name));
  const planned = [
    ...kept.map(({ column: { name } }): Step => ({ kind: 'copy', name, column: name })),
    ...texts.map(({ name }): Step => ({ kind: 'text', name, column: name })),
    ...derived.filter((step) => !unwanted.includes(step)),
  ];

  const offered = [...plain, ...texts.map(asText), ...entities.map(asEntities)];
  if (time && !plain.some(({ read }) => read.name === time.name)) offered.push(asNumbers(time));
  const labels = history && knownLabels(classOf, positive);
  const made = applyRecipe(
    { steps: planned, history },
    offered.map(({ column }) => column),
    labels,
  );
  const isUseful = made.map(({ values }, i) => planned[i].kind === 'copy' || varies(values));
  const steps = planned.filter((_, i) => isUseful[i]);
  const looksBack = steps.some((step) => 'entity' in step);
  const needed = new Set([...steps.flatMap(sourcesOf), ...(looksBack ? [time!.name] : [])]);
  return {
    recipe: steps.every(({ kind }) => kind === 'copy') ? undefined : { steps, ...(looksBack && { history }) },
    inputs: offered.filter(({ column }) => needed.has(column.name)),
    features: made.filter((_, i) => isUseful[i]),
    leftOut: new Map([
      ...[...replaced].map((name) => [name, name === time?.name ? 'eventTime' : 'otherDate'] as const),
      ...unwanted.map(({ name }) => [name, 'requested'] as const),
    ]),
  };
}

export const knownLabels = (classOf: Uint8Array, positive: number): Float64Array =>
  new Float64Array(classOf).map((label) => Number(label === positive));

export const numbersAmong = (inputs: readonly Input[]): Column[] =>
  inputs.filter(({ read, holds }) => read.format.type === 'number' && !holds).map(({ column }) => column);

const varies = (values: Float64Array): boolean => values.some((value) => !Object.is(value, values[0]));

function historyOf(clock: Clock, { entities, positive, againstRest }: Ingredients, delay?: string): Recipe['history'] {
  for (const { name, values } of entities) {
    const { distinct, filled } = statsOf(values);
    if (distinct === filled) throw new InputError('entity-never-recurs', { column: name });
  }
  const span = spanOf(clock);
  if (span === 0) throw new InputError('one-time', { column: clock.name });
  const history = { time: clock.name, ...(clock.unit && { unit: clock.unit }) };
  if (delay === undefined) return history;
  const labelDelay = parseDelay(delay, clock);
  if (labelDelay >= span) throw new InputError('delay-too-long', { text: delay, column: clock.name });
  return { ...history, labelDelay, positive, againstRest };
}

function asNumbers(read: TableColumn, values = read.values): Input {
  return { read, column: continuousColumn(read.name, values) };
}

function asText(read: TableColumn): Input {
  const { name, values, levels } = read;
  return { read, column: { name, kind: 'categorical', values, levels: levels.map(categoryKey) }, holds: 'text' };
}

/** Cells beyond the column's levels already have the code that `entityCode` would give them. */
function asEntities(read: TableColumn): Input {
  const codes = read.levels.map((level) => entityCode(categoryKey(level)));
  const values = sharedCopy(read.values.map((code) => (code < codes.length ? codes[code] : code)));
  return { ...asNumbers(read, values), holds: 'entities' };
}
