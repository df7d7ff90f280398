// Univariate column screening with the false discovery rate of Benjamini and Hochberg (1995), as in scikit-learn's
// SelectFdr. It tells the few columns that matter from many that do not.
import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';
import { countClasses } from '../dataset/dataset';
import type { Subset } from '../dataset/train-set';
import { BIN_COUNT, MISSING_BIN, type BinnedTable } from '../features/binner';

const FALSE_DISCOVERY_RATE = 0.1;
/** A numeric column is also cut into this many equal runs, which shows an effect that is not a trend. */
const RUNS = 5;

/** Some of the rows: how many, and how many of them are positive. */
interface Cell {
  rows: number;
  positives: number;
}

/** The columns whose link with the label stands out from chance. The strongest is always among them. */
export function screenColumns({ data: { labels }, rows }: Subset, { bins, codes, rowCount }: BinnedTable): number[] {
  const prevalence = countClasses(labels, rows).positives / rows.length;
  const pValues = bins.map(({ kind }, column) => {
    const cells = countByBin(codes.subarray(column * rowCount), labels, rows);
    if (kind === 'categorical') return independenceTest(cells, prevalence);
    const [missing, present] = [cells[MISSING_BIN], cells.slice(MISSING_BIN + 1)];
    // The better of two tests is doubled, by Bonferroni's rule.
    return 2 * Math.min(rankSumTest(present), independenceTest([missing, ...equalRuns(present)], prevalence));
  });
  const ranked = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const passes = ranked.map((column, rank) => pValues[column] <= (FALSE_DISCOVERY_RATE * (rank + 1)) / ranked.length);
  return ranked.slice(0, Math.max(1, passes.lastIndexOf(true) + 1));
}

const emptyCells = (length: number): Cell[] => Array.from({ length }, () => ({ rows: 0, positives: 0 }));

function countByBin(codes: Uint8Array, labels: Uint8Array, rows: Int32Array): Cell[] {
  const cells = emptyCells(BIN_COUNT);
  for (let i = 0; i < rows.length; i++) {
    const cell = cells[codes[rows[i]]];
    cell.rows++;
    cell.positives += labels[rows[i]];
  }
  return cells;
}

const totalOf = (cells: readonly Cell[], field: keyof Cell): number => cells.reduce((n, cell) => n + cell[field], 0);

/** Calls `visit` with each cell that has rows, and with their middle rank as a share of all the rows. */
function forEachRank(cells: readonly Cell[], visit: (cell: Cell, rank: number) => void): void {
  const total = totalOf(cells, 'rows');
  let before = 0;
  for (const cell of cells) {
    if (cell.rows > 0) visit(cell, (before + cell.rows / 2) / total);
    before += cell.rows;
  }
}

function equalRuns(cells: readonly Cell[]): Cell[] {
  const runs = emptyCells(RUNS);
  forEachRank(cells, ({ rows, positives }, rank) => {
    const run = runs[Math.floor(rank * RUNS)];
    run.rows += rows;
    run.positives += positives;
  });
  return runs;
}

/** The p-value of Wilcoxon's rank-sum test, in which the rows of a cell are tied. */
function rankSumTest(cells: readonly Cell[]): number {
  const prevalence = totalOf(cells, 'positives') / totalOf(cells, 'rows');
  let shift = 0;
  let variance = 0;
  forEachRank(cells, ({ rows, positives }, rank) => {
    shift += positives * (rank - 0.5);
    variance += rows * (rank - 0.5) ** 2 * prevalence * (1 - prevalence);
  });
  return variance > 0 ? chiSquaredTail(shift ** 2 / variance, 1) : 1;
}

/** The p-value of the G-test. Pearson's test would be misled by one positive in a small cell. */
function independenceTest(cells: readonly Cell[], prevalence: number): number {
  const filled = cells.filter(({ rows }) => rows > 0);
  const term = (seen: number, expected: number): number => (seen > 0 ? 2 * seen * Math.log(seen / expected) : 0);
  let g = 0;
  for (const { rows, positives } of filled) {
    g += term(positives, rows * prevalence) + term(rows - positives, rows * (1 - prevalence));
  }
  return filled.length > 1 ? chiSquaredTail(Math.max(0, g), filled.length - 1) : 1;
}

const chiSquaredTail = (statistic: number, degrees: number): number => 1 - chiSquareCdf(statistic, degrees);
