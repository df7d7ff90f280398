import { indices, type Column } from '../../engine/dataset/dataset';
import type { DecimalMark } from '../../engine/dataset/table';
import { defineTask } from '../../engine/executor';
import { predictScores } from '../../engine/learners/model';
import { calibrate } from '../../engine/metrics/calibration';
import { chooseClasses } from '../../engine/metrics/confusion';
import { recordsOf, type Chunk } from '../../io/input/chunks';
import type { Layout } from '../../io/input/layout';
import type { SavedModel } from '../../io/model/saved-model';
import { csvLines, numberText, type CsvStyle } from '../../io/output/csv';
import { verbatimLines } from '../../io/output/verbatim';
import { scanBySpecs, type ColumnPlan, type Findings } from '../../io/table/spec-scan';

/** How scored rows are written. */
export interface CsvFormat {
  readonly style: CsvStyle;
  readonly decimal: DecimalMark;
  /** For each class, what follows the probability to the end of the line. */
  readonly endings: readonly string[];
}

interface Block {
  readonly chunks: readonly Chunk[];
  readonly layout: Layout;
  readonly plans: readonly ColumnPlan[];
  readonly classifiers: SavedModel['classifiers'];
  readonly format?: CsvFormat;
}

interface Answers {
  /** Each row's class, as a position in the model's `classes`. */
  readonly chosen: Uint8Array;
  /** Of the positive class or, with more than two, of the chosen one. NaN where a damaged model gives none. */
  readonly probabilities: Float64Array;
}

export interface ScoredBlock extends Answers {
  /** For each chunk that has rows. */
  readonly findings: Findings[][];
  /** The output's lines. Empty without a `format`. */
  readonly text: string;
}

const NO_ROWS: ScoredBlock = { chosen: new Uint8Array(), probabilities: new Float64Array(), findings: [], text: '' };

/** From text to text, so that only whole chunks cross between threads and never their cells. */
export const scoreBlock = defineTask('score a block', (block: Block): ScoredBlock => {
  const { chunks, layout, plans, classifiers, format } = block;
  const asWritten = verbatimLines(layout);
  const linesOf = (chunk: Chunk, rows: string[][]): string[] => {
    if (!format) return [];
    const written = asWritten(chunk);
    return written?.length === rows.length ? written : csvLines(rows, format.style);
  };
  const parts = chunks.flatMap((chunk) => {
    const batch = recordsOf(chunk, layout);
    return batch.rows.length > 0 ? [{ ...scanBySpecs(batch, plans), lines: linesOf(chunk, batch.rows) }] : [];
  });
  if (parts.length === 0) return NO_ROWS;
  const answers = classify(classifiers, endToEnd(parts.map(({ columns }) => columns)));
  const lines = parts.map((part) => part.lines);
  const findings = parts.map((part) => part.findings);
  return { ...answers, findings, text: format ? withAnswers(lines, answers, format) : '' };
});

function endToEnd(parts: Column[][]): Column[] {
  const rowCount = parts.reduce((total, [{ values }]) => total + values.length, 0);
  const cells = new Float64Array(rowCount * parts[0].length);
  let filled = 0;
  return parts[0].map((column, c) => {
    for (const part of parts) {
      cells.set(part[c].values, filled);
      filled += part[c].values.length;
    }
    return { ...column, values: cells.subarray(filled - rowCount, filled) };
  });
}

function classify(classifiers: Block['classifiers'], columns: Column[]): Answers {
  const rows = indices(columns[0].values.length);
  const byClass = classifiers.map(({ model, calibration }) =>
    calibrate(calibration, predictScores(model, columns, rows)),
  );
  const unscored = byClass.find((probabilities) => probabilities.includes(NaN));
  const chosen = new Uint8Array(rows.length);
  if (unscored) return { chosen, probabilities: unscored };
  const thresholds = classifiers.map(({ threshold }) => threshold);
  if (classifiers.length === 1) {
    const [probabilities] = byClass;
    for (let row = 0; row < chosen.length; row++) chosen[row] = Number(probabilities[row] >= thresholds[0]);
    return { chosen, probabilities };
  }
  chosen.set(chooseClasses(byClass, thresholds));
  return { chosen, probabilities: Float64Array.from(chosen, (c, row) => byClass[c][row]) };
}

function withAnswers(parts: string[][], { chosen, probabilities }: Answers, format: CsvFormat): string {
  const { style, decimal, endings } = format;
  let text = '';
  let row = 0;
  for (const lines of parts) {
    for (let i = 0; i < lines.length; i++, row++) {
      text += lines[i] + style.separator + numberText(probabilities[row], decimal) + endings[chosen[row]];
    }
  }
  return text;
}
