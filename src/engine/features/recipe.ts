// A recipe says how to make a model's features from the columns of a table. It holds nothing that was fitted: each
// feature comes from its own row or, for history, from earlier ones.
import * as v from 'valibot';
import type { Column } from '../dataset/dataset';
import { sharedFloats } from '../math/arrays';
import { finiteNumber } from '../math/bounded';
import { calendarPartNames, calendarParts, DAY } from './calendar';
import {
  eventsOf,
  positiveSpell,
  rollingCount,
  rollingMean,
  timelineOf,
  timeSinceLast,
  type Events,
  type Timeline,
} from './history';
import { corpusOf } from './text/corpus';

const name = v.string();
const length = v.pipe(finiteNumber, v.minValue(0));
/** `unit` is the milliseconds in one unit of the column: 1 for dates, and 1000 for Unix times in seconds. */
const date = v.object({ column: name, unit: length });
const ofEntity = { name, entity: name, window: length };

const stepSchema = v.variant('kind', [
  v.object({ kind: v.picklist(['copy', 'text', 'length']), name, column: name }),
  v.object({ kind: v.literal('calendar'), name, date, part: v.picklist(calendarPartNames) }),
  v.object({ kind: v.literal('interval'), name, from: date, to: date }),
  v.object({ kind: v.picklist(['count', 'positive-share']), ...ofEntity }),
  v.object({ kind: v.picklist(['since-last', 'positive-spell']), ...ofEntity, per: length }),
  v.object({ kind: v.literal('ratio'), ...ofEntity, column: name }),
]);
export type Step = v.InferOutput<typeof stepSchema>;

export const recipeSchema = v.object({
  /** One for each feature, in order. */
  steps: v.pipe(v.array(stepSchema), v.minLength(1)),
  history: v.optional(
    v.object({
      /** Windows and the delay are in the units of this column. */
      time: name,
      unit: v.optional(length),
      labelDelay: v.optional(length),
      /** With a delay: the class whose share is followed, and whether any label that is not a class counts against it. */
      positive: v.optional(length),
      againstRest: v.optional(v.boolean()),
    }),
  ),
});
export type Recipe = v.InferOutput<typeof recipeSchema>;

/** The table's columns that a step's own row supplies. */
export function sourcesOf(step: Step): string[] {
  if (step.kind === 'calendar') return [step.date.column];
  if (step.kind === 'interval') return [step.from.column, step.to.column];
  return [...('column' in step ? [step.column] : []), ...('entity' in step ? [step.entity] : [])];
}

export const usesLabels = ({ kind }: Step): boolean => kind === 'positive-share' || kind === 'positive-spell';

/**
 * The features of a table. Without a recipe they are its columns.
 * @param inputs The table's columns. A text column has its texts as `levels`.
 * @param labels For history: 1 for a positive row, 0 for another, and NaN where the label is not known.
 */
export function applyRecipe(recipe: Recipe | undefined, inputs: readonly Column[], labels?: Float64Array): Column[] {
  if (!recipe) return [...inputs];
  const byName = new Map(inputs.map((column) => [column.name, column]));
  const input = (column: string): Column => byName.get(column)!;
  const { time = '', labelDelay = 0 } = recipe.history ?? {};
  let timeline: Timeline | undefined;
  const known = new Map<string, Events>();
  const events = ({ entity }: { entity: string }): Events => {
    const times = input(time).values;
    if (!known.has(entity)) known.set(entity, eventsOf((timeline ??= timelineOf(times)), input(entity).values, times));
    return known.get(entity)!;
  };

  return recipe.steps.map((step): Column => {
    const made = (values: Float64Array, rest?: Partial<Column>): Column => ({
      name: step.name,
      kind: 'continuous',
      levels: [],
      values,
      sources: sourcesOf(step),
      ...rest,
    });
    switch (step.kind) {
      case 'copy':
        return input(step.column);
      case 'text':
        return made(input(step.column).values, { corpus: corpusOf(input(step.column).levels) });
      case 'length': {
        const { values, levels } = input(step.column);
        return made(
          mapped(values, (text) => (text >= 0 ? levels[text].length : 0)),
          { kind: 'integer' },
        );
      }
      case 'calendar': {
        const { of, levels } = calendarParts[step.part];
        const values = mapped(input(step.date.column).values, (value) => of(value * step.date.unit));
        return made(values, { kind: levels.length > 0 ? 'categorical' : 'integer', levels });
      }
      case 'interval': {
        const { from, to } = step;
        const ends = input(to.column).values;
        return made(mapped(input(from.column).values, (start, row) => (ends[row] * to.unit - start * from.unit) / DAY));
      }
      case 'count':
        return made(rollingCount(events(step), step.window), { kind: 'integer' });
      case 'since-last':
        return made(inPlace(timeSinceLast(events(step), step.window), (gap) => gap / step.per));
      case 'ratio': {
        // Amounts of both signs can have a mean near zero, so the ratio is to their mean size.
        const { values } = input(step.column);
        const means = rollingMean(events(step), mapped(values, Math.abs, new Float64Array(values.length)), step.window);
        return made(inPlace(means, (mean, row) => values[row] / mean));
      }
      case 'positive-share':
        return made(rollingMean(events(step), labels!, step.window, labelDelay));
      case 'positive-spell':
        return made(inPlace(positiveSpell(events(step), labels!, step.window, labelDelay), (age) => age / step.per));
    }
  });
}

type Mapping = (value: number, row: number) => number;

/** A result that is not finite, such as a ratio to zero, is missing. */
function mapped(values: Float64Array, map: Mapping, result = sharedFloats(values.length)): Float64Array {
  for (let row = 0; row < values.length; row++) {
    const value = map(values[row], row);
    result[row] = Number.isFinite(value) ? value : NaN;
  }
  return result;
}

const inPlace = (values: Float64Array, map: Mapping): Float64Array => mapped(values, map, values);
