// Seeded tables with and without each fault, and the share of them on which a check speaks.
import { Random } from '../../src/engine/math/random';

export const RUNS = 40;

/** The share of `RUNS` seeded trials that are true. */
export async function shareOf(trial, runs = RUNS) {
  let count = 0;
  for (let seed = 1; seed <= runs; seed++) count += Number(await trial(new Random(seed, 'simulation')));
  return count / runs;
}

/** Rows with three honest columns. `change` adds to a row or alters it, and is told whether the row is rare. */
export function honestRows(random, change: (rare: boolean, row: number) => object = () => ({}), count = 600) {
  return Array.from({ length: count }, (_, row) => {
    const rare = random.uniform() < 0.15;
    const measure = () => Number((random.normal() + (rare ? 0.7 : 0)).toFixed(4));
    return { a: measure(), b: measure(), c: measure(), label: Number(rare), ...change(rare, row) };
  });
}

export const dayOf = (day) => new Date(Date.UTC(2022, 0, 1 + day)).toISOString().slice(0, 10);

/** The rare rows lie in a different place each month, so that the past says little about the future. */
export function driftingRows(random, name = 'date') {
  const centres = Array.from({ length: 20 }, () => [random.normal(), random.normal()]);
  return honestRows(random, (rare, row) => {
    const [a, b] = centres[Math.floor(row / 30)].map((centre) =>
      rare ? 1.5 * centre + 0.1 * random.normal() : 1.5 * random.normal(),
    );
    return { a, b, c: random.normal(), [name]: dayOf(row) };
  });
}

/** Each entity has its own label and its own values, which say nothing about any other entity. */
export function entityRows(random, name = 'patient_id') {
  const entities = Array.from({ length: 120 }, () => ({
    at: [random.normal(), random.normal()],
    label: Number(random.uniform() < 0.2),
  }));
  return honestRows(random, () => {
    const entity = random.below(entities.length);
    const { at, label } = entities[entity];
    const [a, b] = at.map((centre) => centre + 0.05 * random.normal());
    return { a, b, c: random.normal(), label, [name]: `P${entity}` };
  });
}

/** Adds rare rows as SMOTE does, each between a rare row and one of its five nearest, until the classes are even. */
export function withSmote(random, rows, decimals) {
  const rare = rows.filter(({ label }) => label);
  const distance = (p, q) => Math.hypot(p.a - q.a, p.b - q.b, p.c - q.c);
  const made = Array.from({ length: rows.length - 2 * rare.length }, () => {
    const from = rare[random.below(rare.length)];
    const to = rare.toSorted((p, q) => distance(from, p) - distance(from, q))[1 + random.below(5)];
    const step = random.uniform();
    const between = (name) => Number((from[name] + step * (to[name] - from[name])).toFixed(decimals));
    return { a: between('a'), b: between('b'), c: between('c'), label: 1 };
  });
  return [...rows, ...made];
}
