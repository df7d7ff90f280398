import { Random } from '../../src/engine/math/random';

const JOBS = ['admin.', 'blue-collar', 'management', 'retired', 'student', 'technician', 'unknown'];
const OUTCOMES = ['failure', 'success', 'unknown', 'unknown', 'unknown'];

/**
 * A table spelt as the UCI Bank Marketing file is, with semicolons and quoted text. Every tenth row is `yes`, and has
 * longer calls and more earlier successes than the others.
 */
export function bankTable(rows: number, { seed = 1, labelled = true } = {}): string {
  const random = new Random(seed);
  const lines: (string | number)[][] = [['age', 'job', 'balance', 'duration', 'poutcome', 'y']];
  for (let row = 0; row < rows; row++) {
    const yes = row % 10 === 0;
    lines.push([
      18 + random.below(60),
      JOBS[random.below(JOBS.length)],
      random.below(9000) - 1000,
      random.below(400) + (yes ? random.below(700) : 0),
      yes && random.below(3) === 0 ? 'success' : OUTCOMES[random.below(OUTCOMES.length)],
      yes ? 'yes' : 'no',
    ]);
  }
  const spell = (cell: string | number) => (typeof cell === 'string' ? `"${cell}"` : cell);
  return lines.map((cells) => `${(labelled ? cells : cells.slice(0, -1)).map(spell).join(';')}\n`).join('');
}
