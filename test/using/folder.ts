import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Random } from '../../src/engine/math/random';

/** Worker threads need the built product, so these tests stay on one thread. */
export const here = { threads: 1 };

/** A folder that lasts as long as the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'evenkeel-using-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  return {
    path,
    write: (name: string, content: string | Uint8Array) => (writeFileSync(path(name), content), path(name)),
    read: (name: string, encoding: BufferEncoding = 'utf8') => readFileSync(path(name), encoding),
    names: () => readdirSync(folder).sort(),
  };
}

/** One in five customers leaves, mostly those who spend more and pay monthly. */
export function customers(count: number, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, row) => {
    const leaves = row % 5 === 0;
    return {
      spend: Math.round(100 * (50 + 10 * random.normal() + (leaves ? 25 : 0))) / 100,
      calls: row % 7 === 3 ? null : random.below(9),
      plan: random.uniform() < (leaves ? 0.8 : 0.3) ? 'monthly' : 'yearly',
      churn: leaves ? 'Yes' : 'No',
    };
  });
}

export const asCsv = (rows: object[]) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(',')}\n`).join('');
