// Seeded random streams, from the xoroshiro128+ generator.
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/** MurmurHash3's finaliser: every input bit reaches every output bit. */
export function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

/** The seed of a named sub-stream, such as `deriveSeed(seed, 'random-forest', member)`. */
export function deriveSeed(seed: number, ...path: readonly (string | number)[]): number {
  const text = [seed, ...path].join('/');
  let hash = 0x9e3779b9 | 0;
  for (let i = 0; i < text.length; i++) hash = scramble(hash ^ text.charCodeAt(i));
  return hash >>> 0;
}

/** A seeded stream. Streams are named by their place in the work, never by the thread that runs them. */
export class Random {
  private readonly generator: { next(): number };

  constructor(seed: number, ...path: readonly (string | number)[]) {
    const hash = deriveSeed(seed, ...path);
    this.generator = xoroshiro128plusFromState(
      [1, 2, 3, 4].map((word) => scramble(hash + Math.imul(word, 0x9e3779b9))),
    );
  }

  /** 32 random bits as a signed integer. */
  bits(): number {
    return this.generator.next();
  }

  /** Uniform in [0, 1). */
  uniform(): number {
    return (this.generator.next() >>> 0) * 2 ** -32;
  }

  /** A uniform integer in [0, limit). */
  below(limit: number): number {
    return (this.uniform() * limit) | 0;
  }

  /** Standard normal, by Box–Muller. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** Up to `count` of `items` without replacement, in random order. */
  sample(items: Int32Array, count: number): Int32Array {
    const pool = items.slice();
    const taken = Math.min(count, pool.length);
    for (let i = 0; i < taken; i++) {
      const j = i + this.below(pool.length - i);
      const item = pool[j];
      pool[j] = pool[i];
      pool[i] = item;
    }
    return pool.subarray(0, taken);
  }

  shuffled(items: Int32Array): Int32Array {
    return this.sample(items, items.length);
  }
}
