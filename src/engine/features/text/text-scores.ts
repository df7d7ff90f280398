// Replaces each text column with the score of a sparse linear model. As in scikit-learn's TargetEncoder, training rows
// get cross-fitted scores, since a score that has seen its own row's label would be trusted too much.
import * as v from 'valibot';
import { continuousColumn, type Column, type Corpus } from '../../dataset/dataset';
import type { TrainSet } from '../../dataset/train-set';
import { gather, indices, sharedFloats } from '../../math/arrays';
import { boundedNumber } from '../../math/bounded';
import { Random } from '../../math/random';
import type { FittedTransformer } from '../transformer';
import { fitLinearSvm, type LinearModel } from './linear-svm';
import { dotRow, fitVocabulary, vectorise, type SparseRows, type Vocabulary } from './tf-idf';

const FOLDS = 5;
const COST = { low: 0.03, middle: 0.15, high: 0.75 };

export interface TextModel extends Vocabulary, LinearModel {}

/** A model for each text column, and null for each other column. */
type TextModels = readonly (TextModel | null)[];

const finiteFloats = v.pipe(
  v.instance(Float32Array),
  v.check((values) => values.every(Number.isFinite)),
);
const textModelSchema = v.pipe(
  v.object({ hashes: v.instance(Int32Array), idf: finiteFloats, weights: finiteFloats, bias: boundedNumber }),
  v.check(({ hashes, idf, weights }) => hashes.length === idf.length && idf.length === weights.length),
);

export const textScores: FittedTransformer<TextModels, Column[]> = {
  schema: v.array(v.nullable(textModelSchema)),
  apply: (models, columns, rows) =>
    columns.map((column, c) => {
      const [model, values] = [models[c], gather(column.values, rows)];
      return model ? continuousColumn(column.name, scoreTexts(model, column.corpus!, values)) : { ...column, values };
    }),
};

export const hasText = (columns: readonly Column[]): boolean => columns.some(({ corpus }) => corpus);

export function scoreTexts(model: TextModel, corpus: Corpus, texts: Float64Array): Float64Array {
  const points = vectorise(model, corpus, texts);
  return texts.map((_, row) => model.bias + dotRow(points, row, model.weights));
}

/** The fitted models, and the same TrainSet with scores in place of text. Rows outside it get no score. */
export function crossFitText(trainSet: TrainSet): { state: TextModels; transformed: TrainSet } {
  const { data, rows } = trainSet;
  const state: (TextModel | null)[] = [];
  const columns = data.columns.map((column) => {
    const { model = null, fitOn, firstFold } = column.corpus ? fitText(column, trainSet) : {};
    state.push(model);
    if (!fitOn) return column;
    const scores = sharedFloats(data.labels.length).fill(NaN);
    for (let fold = 0; fold < FOLDS; fold++) {
      const { train, test } = sidesOfFold(trainSet, fold);
      (fold === 0 ? firstFold! : fitOn(train, test)).forEach((score, i) => (scores[rows[test[i]]] = score));
    }
    return continuousColumn(column.name, scores);
  });
  return { state, transformed: { ...trainSet, data: { ...data, columns } } };
}

/**
 * `fitOn` repeats the fit on some positions among the training rows, and scores others. `firstFold` has those scores for
 * the first fold, which chose the cost.
 */
export function fitText(
  { corpus, values }: Column,
  trainSet: TrainSet,
): { model: TextModel; firstFold: Float64Array; fitOn: (train: Int32Array, test: Int32Array) => Float64Array } {
  const { data, rows, seed } = trainSet;
  const [texts, labels] = [gather(values, rows), gather(data.labels, rows)];
  const vocabulary = fitVocabulary(corpus!, texts);
  const points = vectorise(vocabulary, corpus!, texts);
  const random = new Random(seed, 'text');
  const { cost, margins, duals } = chooseCost(points, labels, sidesOfFold(trainSet, 0), random);
  return {
    model: { ...vocabulary, ...fitLinearSvm(points, labels, indices(rows.length), cost, random, duals) },
    firstFold: margins,
    // A warm start from other rows' fit would carry their labels into the scores.
    fitOn: (train, test) => marginsOf(fitLinearSvm(points, labels, train, cost, random), points, test),
  };
}

interface Sides {
  readonly train: Int32Array;
  readonly test: Int32Array;
}

/** Groups with a positive row are numbered first, so dealing the groups in turn stratifies the folds. */
function sidesOfFold({ groups: { of } }: TrainSet, fold: number): Sides {
  const positions = indices(of.length);
  return {
    train: positions.filter((position) => of[position] % FOLDS !== fold),
    test: positions.filter((position) => of[position] % FOLDS === fold),
  };
}

const marginsOf = ({ weights, bias }: LinearModel, points: SparseRows, rows: Int32Array): Float64Array =>
  Float64Array.from(rows, (row) => bias + dotRow(points, row, weights));

/** A fit at one cost, with its margins and loss on the held-out rows. */
interface Tried {
  readonly cost: number;
  readonly loss: number;
  readonly margins: Float64Array;
  readonly duals: Float64Array;
}

/** Tries the middle cost and the high one, and the low one only if the high one is no better. */
function chooseCost(points: SparseRows, labels: Uint8Array, { train, test }: Sides, random: Random): Tried {
  const attempt = (cost: number, duals: Float64Array): Tried => {
    const margins = marginsOf(fitLinearSvm(points, labels, train, cost, random, duals), points, test);
    const loss = margins.reduce(
      (sum, margin, i) => sum + Math.max(0, 1 - (labels[test[i]] ? margin : -margin)) ** 2,
      0,
    );
    return { cost, loss, margins, duals };
  };
  const middle = attempt(COST.middle, new Float64Array(labels.length));
  const high = attempt(COST.high, middle.duals.slice());
  if (high.loss < middle.loss) return high;
  const low = attempt(COST.low, new Float64Array(labels.length));
  return low.loss <= middle.loss ? low : middle;
}
