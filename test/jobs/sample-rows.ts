import { Random } from '../../src/engine/math/random';

/** Rows in which `signal` tells the rare class from the rest, imperfectly, and `noise` does not. */
export function sampleRows(count = 300, seed = 1) {
  const random = new Random(seed);
  const rounded = (value) => Math.round(value * 1000) / 1000;
  return Array.from({ length: count }, () => {
    const rare = random.uniform() < 0.15;
    return {
      signal: rounded(random.normal() + (rare ? 2 : 0)),
      noise: rounded(random.normal()),
      class: rare ? 'yes' : 'no',
    };
  });
}

export function csvOf(rows) {
  const line = (cells) => `${cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(',')}\n`;
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map(line).join('');
}
