// Trees under construction, and the compact form in which a model holds and saves them.
import { scramble } from '../../math/random';
import type { TreeEnsemble } from './ensemble';
import { SET_WORDS } from './rules';

/** A TreeEnsemble under construction. Its arrays are replaced as they fill, and may have unused room at the end. */
export class TreeEnsembleBuilder {
  readonly roots: number[] = [];
  left = new Int32Array(1024);
  column = new Int32Array(1024);
  rule = new Int32Array(1024);
  /** Until the trees are built, each node has a value of its own. */
  leafValues = new Float32Array(1024);
  subsets = new Int32Array(1024);
  /** The totals of each node's training rows, as the histogram builder defines them. They are not saved. */
  sum = new Int32Array(1024);
  weight = new Int32Array(1024);
  nodeCount = 0;
  private subsetWords = 0;

  addLeaf(sum: number, weight: number): number {
    if (this.nodeCount === this.left.length) {
      this.left = doubled(this.left);
      this.column = doubled(this.column);
      this.rule = doubled(this.rule);
      this.leafValues = doubled(this.leafValues);
      this.sum = doubled(this.sum);
      this.weight = doubled(this.weight);
    }
    this.left[this.nodeCount] = 0;
    this.sum[this.nodeCount] = sum;
    this.weight[this.nodeCount] = weight;
    return this.nodeCount++;
  }

  /** @returns A rule that sends this set of bins to the right child. */
  addSubset(rightBins: Int32Array): number {
    if (this.subsetWords === this.subsets.length) this.subsets = doubled(this.subsets);
    for (let word = 0; word < SET_WORDS; word++) this.subsets[this.subsetWords++] = rightBins[word];
    return ~(this.subsetWords - SET_WORDS);
  }

  /** Forgets all but the first `count` trees. */
  keepTrees(count: number): void {
    if (count < this.roots.length) this.nodeCount = this.roots.splice(count)[0];
  }

  build(): TreeEnsemble {
    return compact(this);
  }
}

function doubled<T extends Int32Array | Float32Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length);
  larger.set(array);
  return larger;
}

/** Drops the nodes that pruning cut off, keeps one copy of each leaf value and subset, and narrows the integers. */
function compact(grown: TreeEnsembleBuilder): TreeEnsemble {
  const { placeOf, count } = placeReachableNodes(grown);
  const [left, column, rule] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)];
  const valueIndex = new Map<number, number>();
  const subsets = new DistinctSubsets();
  for (let node = 0; node < grown.nodeCount; node++) {
    const place = placeOf[node];
    if (place < 0) continue;
    const own = grown.rule[node];
    if (grown.left[node] === 0) {
      const value = grown.leafValues[own];
      if (!valueIndex.has(value)) valueIndex.set(value, valueIndex.size);
      rule[place] = valueIndex.get(value)!;
    } else {
      left[place] = placeOf[grown.left[node]];
      column[place] = grown.column[node];
      rule[place] = own < 0 ? ~subsets.add(grown.subsets, ~own) : own;
    }
  }
  return {
    roots: Int32Array.from(grown.roots, (root) => placeOf[root]),
    left: narrowed(left),
    column: narrowed(column),
    rule: narrowed(rule),
    leafValues: Float32Array.from(valueIndex.keys()),
    subsets: Int32Array.from(subsets.words),
  };
}

/** Numbers, in order, the nodes that a row can reach. The others get −1. */
function placeReachableNodes({ roots, left, nodeCount }: TreeEnsembleBuilder): { placeOf: Int32Array; count: number } {
  const placeOf = new Int32Array(nodeCount).fill(-1);
  for (const root of roots) placeOf[root] = 0;
  let count = 0;
  for (let node = 0; node < nodeCount; node++) {
    if (placeOf[node] < 0) continue;
    placeOf[node] = count++;
    if (left[node] !== 0) placeOf[left[node]] = placeOf[left[node] + 1] = 0;
  }
  return { placeOf, count };
}

/** Bit sets end to end. They are found again by hash, and a collision only costs a second copy. */
class DistinctSubsets {
  readonly words: number[] = [];
  private readonly offsetByHash = new Map<number, number>();

  /** @returns The offset in `words` of the set that begins at `start` in `source`. */
  add(source: Int32Array, start: number): number {
    let hash = 0;
    for (let word = 0; word < SET_WORDS; word++) hash = scramble(hash ^ source[start + word]) + 1;
    const known = this.offsetByHash.get(hash);
    if (known !== undefined && this.holdsAt(known, source, start)) return known;
    const offset = this.words.length;
    this.offsetByHash.set(hash, offset);
    for (let word = 0; word < SET_WORDS; word++) this.words.push(source[start + word]);
    return offset;
  }

  private holdsAt(offset: number, source: Int32Array, start: number): boolean {
    for (let word = 0; word < SET_WORDS; word++) if (this.words[offset + word] !== source[start + word]) return false;
    return true;
  }
}

/** The same integers in the narrowest type that holds them all. */
function narrowed(integers: Int32Array<ArrayBuffer>): TreeEnsemble['left'] {
  let least = 0;
  let most = 0;
  for (let i = 0; i < integers.length; i++) {
    least = Math.min(least, integers[i]);
    most = Math.max(most, integers[i]);
  }
  if (least === 0 && most < 2 ** 16) return most < 2 ** 8 ? new Uint8Array(integers) : new Uint16Array(integers);
  return least >= -(2 ** 15) && most < 2 ** 15 ? new Int16Array(integers) : integers;
}
