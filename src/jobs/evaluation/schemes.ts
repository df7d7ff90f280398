import { InputError } from '../../diagnostics/errors';
import { countOf, formatCount } from '../../diagnostics/wording';
import { indices, type Column } from '../../engine/dataset/dataset';
import { copyUnits } from '../../engine/dataset/duplicates';
import type { Classes } from '../../engine/dataset/labels';
import { Random } from '../../engine/math/random';
import type { Kinship } from '../../engine/validation/kinship';
import {
  givenParts,
  holdOutParts,
  stratifiedFolds,
  timeParts,
  unitsPerClass,
  type RowUnits,
  type TrainTestSplit,
} from '../../engine/validation/splitters';
import type { Report } from '../../protocol/report/report';
import type { EvaluateOptions } from '../../protocol/run-options';

export const DEFAULT_FOLDS = 5;

/** What splitting needs to know of a table. */
export interface Rows extends Classes {
  readonly labels: readonly string[];
  readonly rareClass: number;
  readonly kinship: Kinship;
  readonly folds?: Column;
  readonly times?: Float64Array;
  /** The first row that came from a separate test table. */
  readonly testFrom?: number;
}

interface Scheme {
  readonly name: Report['validation']['scheme'];
  readonly description: string;
  readonly splitsOf: (repeat: number) => TrainTestSplit[];
  readonly redealt: boolean;
  readonly notes: string[];
  readonly warnings: string[];
}

export function chooseScheme(rows: Rows, options: EvaluateOptions, seed: number): Scheme {
  if (rows.testFrom !== undefined) {
    const partOf = new Uint8Array(rows.classOf.length).fill(1, rows.testFrom);
    return { name: 'test-file', description: 'a separate test table', ...dictated(rows, partOf, [1]) };
  }
  if (rows.folds) {
    const { partOf, parts } = givenParts(rows.folds);
    if (options.folds !== undefined && options.folds !== parts) {
      throw new InputError(
        `"${rows.folds.name}" gives ${parts} folds, not ${options.folds}. Leave the number of folds out.`,
      );
    }
    const description = `${parts} folds given by ${rows.folds.name}`;
    return { name: 'fold-column', description, ...dictated(rows, partOf, [...indices(parts)]) };
  }
  return rows.times ? byTime(rows, rows.times, options) : atRandom(rows, options, seed);
}

function byTime(
  rows: Rows,
  times: Float64Array,
  { holdout, folds = DEFAULT_FOLDS, timeColumn }: EvaluateOptions,
): Scheme {
  const cuts = holdout ? [1 - holdout] : Array.from({ length: folds }, (_, fold) => (fold + 1) / (folds + 1));
  const { partOf, parts } = timeParts(times, cuts);
  if (parts < 2) throw new InputError(`Every row has the same time in "${timeColumn}". Choose another time column.`);
  const scheme = dictated(rows, partOf, [...indices(parts)].slice(1), true);
  if (parts <= cuts.length)
    scheme.notes.push('There are fewer periods than asked for, as rows of one time stay together.');
  const periods = parts > 2 ? `${parts - 1} later periods` : 'the last period';
  return { name: 'time', description: `training on the past and testing on ${periods} by ${timeColumn}`, ...scheme };
}

/** Parts that the user's data dictates are obeyed even where they separate rows that belong together. */
function dictated(
  rows: Rows,
  partOf: Uint8Array,
  tested: number[],
  pastOnly = false,
): Omit<Scheme, 'name' | 'description'> {
  const { unitOf, unitCount } = unitsOf(rows);
  const partOfUnit = new Int16Array(unitCount).fill(-1);
  let parted = 0;
  for (let row = 0; row < unitOf.length; row++) {
    if (partOfUnit[unitOf[row]] < 0) partOfUnit[unitOf[row]] = partOf[row];
    else if (partOfUnit[unitOf[row]] !== partOf[row]) parted++;
  }
  const kin = rows.kinship.groupOf ? 'a row of the same group' : 'a copy';
  const leak = `The split puts ${countOf(parted, 'row')} on the other side from ${kin}, which can flatter the figures.`;
  const serious = parted > unitOf.length / 20;
  return {
    splitsOf: (repeat) => tested.map((fold) => ({ repeat, fold, partOf, pastOnly })),
    redealt: false,
    notes: parted > 0 && !serious ? [leak] : [],
    warnings: serious ? [leak] : [],
  };
}

function atRandom(rows: Rows, { holdout, folds = DEFAULT_FOLDS, groupColumn }: EvaluateOptions, seed: number): Scheme {
  const units = unitsOf(rows, folds);
  const perClass = unitsPerClass(rows, units);
  const fewest = Math.min(...perClass);
  const scarcest = perClass[rows.rareClass] === fewest ? rows.rareClass : perClass.indexOf(fewest);
  const scarce = `“${rows.labels[scarcest]}” has only ${countOf(fewest, units.noun)}`;
  if (perClass.filter((count) => count > 1).length < 2) {
    throw new InputError(`${scarce}. At least 2 are needed, one to learn from and one to test on.`);
  }
  const random = (repeat: number): Random => new Random(seed, 'splits', repeat);
  const whole = groupColumn === undefined ? '' : `, keeping each ${groupColumn} together`;
  const common = { redealt: true, notes: units.notes };
  if (holdout) {
    return {
      ...common,
      name: whole ? 'groups' : 'holdout',
      description: `a stratified hold-out of ${Number((holdout * 100).toFixed(1))}%${whole}`,
      splitsOf: (repeat) => [{ repeat, fold: 1, partOf: holdOutParts(rows, units, holdout, random(repeat)) }],
      warnings: [],
    };
  }
  // A class of one row cannot be both learned and tested, so it does not cost the other classes their folds.
  const count = Math.min(folds, ...perClass.filter((size) => size > 1));
  return {
    ...common,
    name: whole ? 'groups' : 'folds',
    description: `${count}-fold cross-validation${whole}`,
    splitsOf: (repeat) => {
      const partOf = new Uint8Array(stratifiedFolds(rows, units, count, random(repeat)));
      return Array.from({ length: count }, (_, fold) => ({ repeat, fold, partOf }));
    },
    warnings: count < folds ? [`${scarce}, so there are ${count} folds, not ${folds}.`] : [],
  };
}

function unitsOf({ classOf, kinship }: Rows, folds?: number): RowUnits & { noun: string; notes: string[] } {
  const { groupOf, duplicates } = kinship;
  if (groupOf) {
    return { unitOf: groupOf, unitCount: groupOf.reduce((a, b) => Math.max(a, b)) + 1, noun: 'group', notes: [] };
  }
  const all = indices(classOf.length);
  if (!duplicates) return { unitOf: all, unitCount: all.length, noun: 'row', notes: [] };
  const { unitOf, joined, spread } = copyUnits(duplicates, classOf, all, folds);
  const notes: string[] = [];
  if (joined > 0) notes.push(`Kept ${countOf(joined, 'copied row')} in the same fold as the original.`);
  if (spread > 0)
    notes.push(
      `${formatCount(spread)} rows repeat values that are common in this table, and are spread over the folds.`,
    );
  // Units are numbered by their first row, and the gaps would be dealt as empty units.
  let unitCount = 0;
  for (let row = 0; row < all.length; row++) {
    const first = unitOf[row];
    unitOf[row] = first === row ? unitCount++ : unitOf[first];
  }
  return { unitOf, unitCount, noun: joined > 0 ? 'distinct row' : 'row', notes };
}
