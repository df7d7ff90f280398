import { gather, indices, type Column, type Dataset } from '../data/dataset';
import type { Random } from '../data/random';
import type { SyntheticRows } from '../data/resample';
import type { Neighbourhoods } from './neighbourhood';
import { spreadOver } from './sources';

/** Rows of one class, each with its neighbours in that class. */
export interface Seeds extends Neighbourhoods {
  readonly rows: Int32Array;
  /** Each row's share of the new rows. */
  readonly weights: Float64Array;
  /** How many of each row's neighbours may be used. All by default. */
  readonly usable?: Int32Array;
}

/** Each new row lies `steps` of the way from its source to its partner. */
interface Lines {
  readonly sources: Int32Array;
  readonly partners: Int32Array;
  readonly steps: Float64Array;
  readonly nearerEnds: Int32Array;
}

/** SMOTE's step: each new row lies between a seed and one of its neighbours. A seed with none is repeated. */
export function interpolate(data: Dataset, seeds: Seeds, count: number, random: Random): SyntheticRows {
  const lines = drawLines(seeds, count, random);
  const values = new Float64Array(count * data.columns.length);
  data.columns.forEach((column, c) => {
    const cells = values.subarray(c * count, (c + 1) * count);
    if (column.kind === 'categorical') copyCategories(cells, column.values, lines);
    else blendNumbers(cells, column, lines);
  });
  return { label: data.labels[seeds.rows[0]] === 1 ? 1 : 0, sources: lines.sources, values };
}

function drawLines({ rows, weights, k, near, usable }: Seeds, count: number, random: Random): Lines {
  const places = spreadOver(indices(rows.length), count, random, weights);
  const sources = gather(rows, places);
  const partners = new Int32Array(count);
  const steps = new Float64Array(count);
  const nearerEnds = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    const choices = usable ? usable[places[i]] : k;
    // One draw serves twice: its whole part picks the partner, and the rest is the step.
    const draw = random.uniform() * choices;
    partners[i] = choices > 0 ? near[places[i] * k + (draw | 0)] : sources[i];
    steps[i] = draw - (draw | 0);
    nearerEnds[i] = steps[i] < 0.5 ? sources[i] : partners[i];
  }
  return { sources, partners, steps, nearerEnds };
}

function blendNumbers(cells: Float64Array, { values, kind }: Column, { sources, partners, steps }: Lines): void {
  const whole = kind === 'integer';
  for (let i = 0; i < cells.length; i++) {
    const from = values[sources[i]];
    const move = steps[i] * (values[partners[i]] - from);
    // With either end missing the source's cell stands, so cells are missing exactly where the source's are.
    cells[i] = Number.isFinite(move) ? from + (whole ? Math.floor(move + 0.5) : move) : from;
  }
}

/** All of a row's categories come from the same end, so that they form a combination that really occurs. */
function copyCategories(cells: Float64Array, values: Float64Array, { sources, nearerEnds }: Lines): void {
  for (let i = 0; i < cells.length; i++) {
    const own = values[sources[i]];
    const nearer = values[nearerEnds[i]];
    cells[i] = Number.isNaN(own + nearer) ? own : nearer;
  }
}
