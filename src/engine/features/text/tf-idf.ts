// TF-IDF with binary counts, smoothed IDF and rows of unit length, as scikit-learn's TfidfVectorizer(binary=True).
import type { Corpus } from '../../dataset/dataset';
import { indices } from '../../math/arrays';
import { lastWhere, nthLeast } from '../../math/sorting';

const FEWEST_ROWS = 2;
/** The commonest terms are kept, which bounds the size of a model. */
const MOST_TERMS = 100_000;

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
  const rowsWith = new Float64Array(hashes.length);
  for (const text of texts) {
    if (text >= 0) for (let at = starts[text], end = starts[text + 1]; at < end; at++) rowsWith[terms[at]]++;
  }
  const surplus = hashes.length - MOST_TERMS;
  const fewest = Math.max(FEWEST_ROWS, surplus > 0 ? nthLeast(rowsWith.slice(), surplus - 1) + 1 : 0);
  const kept = indices(hashes.length).filter((term) => rowsWith[term] >= fewest);
  const sorted = kept.map((term) => hashes[term]).sort();
  const idf = new Float32Array(kept.length);
  for (const term of kept)
    idf[positionOf(hashes[term], sorted)] = 1 + Math.log((1 + texts.length) / (1 + rowsWith[term]));
  return { hashes: sorted, idf };
}

function positionOf(hash: number, sorted: Int32Array): number {
  const position = lastWhere(sorted.length, (at) => sorted[at] <= hash);
  return position >= 0 && sorted[position] === hash ? position : -1;
}

export function vectorise(vocabulary: Vocabulary, { starts, terms, hashes }: Corpus, texts: Float64Array): SparseRows {
  const UNSOUGHT = -2;
  const columnOf = new Int32Array(hashes.length).fill(UNSOUGHT);
  const most = texts.reduce((total, text) => total + (text >= 0 ? starts[text + 1] - starts[text] : 0), 0);
  const [rowStarts, columns, values] = [new Int32Array(texts.length + 1), new Int32Array(most), new Float32Array(most)];
  const { idf } = vocabulary;
  for (let row = 0, size = 0; row < texts.length; rowStarts[++row] = size) {
    const text = texts[row];
    if (Number.isNaN(text)) continue;
    let squares = 0;
    for (let at = starts[text], end = starts[text + 1]; at < end; at++) {
      const term = terms[at];
      if (columnOf[term] === UNSOUGHT) columnOf[term] = positionOf(hashes[term], vocabulary.hashes);
      const column = columnOf[term];
      if (column < 0) continue;
      columns[size++] = column;
      squares += idf[column] * idf[column];
    }
    const scale = 1 / Math.sqrt(squares);
    for (let at = rowStarts[row]; at < size; at++) values[at] = scale * idf[columns[at]];
  }
  return { starts: rowStarts, columns, values, width: idf.length };
}

export function dotRow({ starts, columns, values }: SparseRows, row: number, weights: Float32Array): number {
  let total = 0;
  for (let at = starts[row], end = starts[row + 1]; at < end; at++) total += values[at] * weights[columns[at]];
  return total;
}
