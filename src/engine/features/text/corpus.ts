// Text as bags of hashed n-grams: words, word pairs and the character n-grams inside words. A text's n-grams depend on
// nothing but that text, so they are found once and serve every fold.
import type { Corpus } from '../../dataset/dataset';
import { sharedCopy, sharedInts } from '../../math/arrays';

/** Scripts that put no spaces between words. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
/** In those scripts each character is a token, so that word pairs are character bigrams, as in Lucene's CJK analyser. */
const TOKEN = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+|\S`, 'gu');
const ASCII_TOKEN = /[a-z\d]+|\S/g;
const IS_ASCII = /^[ -~]*$/;

/** Only the start of a long text is read, and less of it for character n-grams, which are ten times as many. */
const READ = { words: 5000, characters: 500 };
const GRAM = { shortest: 3, longest: 4 };
const SEED = { word: 0x811c9dc5, pair: 0x2545f491, gram: 0x1b873593 };
const [SPACE, ZERO, NINE] = [32, 48, 57];

const mix = (hash: number, code: number): number => {
  const product = Math.imul(hash ^ code, 0x9e3779b1);
  return product ^ (product >>> 15);
};

/** @param texts They must be in lower case. */
export function corpusOf(texts: readonly string[]): Corpus {
  const bags = new Bags();
  const starts = sharedInts(texts.length + 1);
  texts.forEach((text, t) => {
    const start = text.slice(0, READ.words);
    let [previous, read] = [0, 0];
    for (const token of start.match(IS_ASCII.test(start) ? ASCII_TOKEN : TOKEN) ?? []) {
      let word = SEED.word;
      for (let i = 0; i < token.length; i++) word = mix(word, token.charCodeAt(i));
      bags.add(word, t);
      if (read > 0) bags.add(mix(mix(SEED.pair, previous), word), t);
      if (token.length > 1 && read < READ.characters) addCharacterGrams(token, bags, t);
      previous = word;
      read += token.length;
    }
    starts[t + 1] = bags.size;
  });
  return { starts, ...bags.finish() };
}

/** The token has a space on either side. All digits count as one, so that prices and phone numbers match by shape. */
function addCharacterGrams(token: string, bags: Bags, text: number): void {
  for (let from = -1; from + GRAM.shortest <= token.length + 1; from++) {
    let hash = SEED.gram;
    for (let at = from; at < from + GRAM.longest && at <= token.length; at++) {
      const code = at < 0 || at === token.length ? SPACE : token.charCodeAt(at);
      hash = mix(hash, code > ZERO && code <= NINE ? ZERO : code);
      if (at - from + 1 >= GRAM.shortest) bags.add(hash, text);
    }
  }
}

/** Numbers n-grams by open addressing, and lists each once for every text that holds it. */
class Bags {
  size = 0;
  private terms: Int32Array = new Int32Array(1024);
  private termCount = 0;
  private hashes: Int32Array = new Int32Array(1024);
  private lastText: Int32Array = new Int32Array(1024);
  /** A term's number plus one, or 0 where the slot is free. */
  private slots = new Int32Array(2048);

  add(hash: number, text: number): void {
    const slot = this.slotOf(hash);
    const term = this.slots[slot] > 0 ? this.slots[slot] - 1 : this.newTerm(hash, slot);
    if (this.lastText[term] === text) return;
    this.lastText[term] = text;
    if (this.size === this.terms.length) this.terms = doubled(this.terms);
    this.terms[this.size++] = term;
  }

  /** Numbers the terms again in the order of their hashes, so that a vocabulary can be matched in one pass. */
  finish(): Pick<Corpus, 'terms' | 'hashes'> {
    const sorted = this.hashes.slice(0, this.termCount).sort();
    const rankOf = new Int32Array(sorted.length);
    for (let rank = 0; rank < sorted.length; rank++) rankOf[this.slots[this.slotOf(sorted[rank])] - 1] = rank;
    const terms = sharedInts(this.size);
    for (let at = 0; at < terms.length; at++) terms[at] = rankOf[this.terms[at]];
    return { terms, hashes: sharedCopy(sorted) };
  }

  private slotOf(hash: number): number {
    const { slots, hashes } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    while (slots[slot] > 0 && hashes[slots[slot] - 1] !== hash) slot = (slot + 1) & mask;
    return slot;
  }

  private newTerm(hash: number, slot: number): number {
    const term = this.termCount++;
    this.hashes[term] = hash;
    this.lastText[term] = -1;
    this.slots[slot] = term + 1;
    if (this.termCount === this.hashes.length) {
      [this.hashes, this.lastText] = [doubled(this.hashes), doubled(this.lastText)];
      this.slots = new Int32Array(2 * this.hashes.length);
      for (let known = 0; known <= term; known++) this.slots[this.slotOf(this.hashes[known])] = known + 1;
    }
    return term;
  }
}

function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(2 * array.length);
  larger.set(array);
  return larger;
}
