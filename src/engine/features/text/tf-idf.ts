// TF-IDF with binary counts, smoothed IDF and rows of unit length, as scikit-learn's TfidfVectorizer(binary=True).
import type { Corpus } from '../../dataset/dataset';
import { nthLeast } from '../../math/sorting';

const FEWEST_ROWS = 2;
/** The commonest terms are kept, which bounds the size of a model. */
const MOST_TERMS = 100_000;
const NO_TERMS = new Int32Array();

export interface Vocabulary {
  /** In rising order. */
  readonly hashes: Int32Array;
  readonly idf: Float32Array;
}

/** Compressed sparse rows: row `i` has the entries from `starts[i]` up to `starts[i + 1]`. */
export interface SparseRows {
  readonly starts: Int32Array;
  readonly columns: Int32Array;
  readonly values: Float32Array;
  readonly width: number;
}

/** @param texts Each row's text in the corpus, or NaN if it has none. */
export function fitVocabulary({ starts, terms, hashes }: Corpus, texts: Float64Array): Vocabulary {
  const rowsWith = new Int32Array(hashes.length);
  for (let row = 0; row < texts.length; row++) {
    if (texts[row] >= 0) countTerms(terms, starts[texts[row] | 0], starts[(texts[row] | 0) + 1], rowsWith);
  }
  const surplus = hashes.length - MOST_TERMS;
  const fewest = Math.max(FEWEST_ROWS, surplus > 0 ? nthLeast(new Float64Array(rowsWith), surplus - 1) + 1 : 0);
  const [kept, idf] = [new Int32Array(hashes.length), new Float32Array(hashes.length)];
  let size = 0;
  for (let term = 0; term < hashes.length; term++) {
    if (rowsWith[term] < fewest) continue;
    kept[size] = hashes[term];
    idf[size++] = 1 + Math.log((1 + texts.length) / (1 + rowsWith[term]));
  }
  return { hashes: kept.slice(0, size), idf: idf.slice(0, size) };
}

function countTerms(terms: Int32Array, start: number, end: number, counts: Int32Array): void {
  for (let at = start; at < end; at++) counts[terms[at]]++;
}

/** Each term's column in a vocabulary, or −1. Both lists of hashes rise, so one pass matches them. */
function columnsOf(hashes: Int32Array, known: Int32Array): Int32Array {
  const columnOf = new Int32Array(hashes.length);
  for (let term = 0, column = 0; term < hashes.length; term++) {
    while (column < known.length && known[column] < hashes[term]) column++;
    columnOf[term] = column < known.length && known[column] === hashes[term] ? column : -1;
  }
  return columnOf;
}

export function vectorise({ hashes, idf }: Vocabulary, corpus: Corpus, texts: Float64Array): SparseRows {
  const { starts, terms } = corpus;
  const columnOf = columnsOf(corpus.hashes, hashes);
  const most = texts.reduce((total, text) => total + (text >= 0 ? starts[text + 1] - starts[text] : 0), 0);
  const points = {
    starts: new Int32Array(texts.length + 1),
    columns: new Int32Array(most),
    values: new Float32Array(most),
    width: idf.length,
  };
  for (let row = 0; row < texts.length; row++) {
    const text = texts[row] | 0;
    const own = Number.isNaN(texts[row]) ? NO_TERMS : terms.subarray(starts[text], starts[text + 1]);
    points.starts[row + 1] = writeRow(points, points.starts[row], own, columnOf, idf);
  }
  return points;
}

/** @returns Where the row ends. */
function writeRow(points: SparseRows, start: number, terms: Int32Array, columnOf: Int32Array, idf: Float32Array) {
  const { columns, values } = points;
  let end = start;
  let squares = 0;
  for (let i = 0; i < terms.length; i++) {
    const column = columnOf[terms[i]];
    if (column < 0) continue;
    columns[end++] = column;
    squares += idf[column] * idf[column];
  }
  const scale = 1 / Math.sqrt(squares);
  for (let at = start; at < end; at++) values[at] = scale * idf[columns[at]];
  return end;
}

export function dotRow({ starts, columns, values }: SparseRows, row: number, weights: Float32Array): number {
  let total = 0;
  for (let at = starts[row], end = starts[row + 1]; at < end; at++) total += values[at] * weights[columns[at]];
  return total;
}
