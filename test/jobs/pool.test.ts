import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const TASKS = `
  import { InputError } from '../../src/diagnostics/errors';
  import { defineTask } from '../../src/engine/executor';
  export const double = defineTask('double', (x) => 2 * x);
  export const refuse = defineTask('refuse', () => { throw new InputError('A ragged row.', 7); });
  export const die = defineTask('die', () => process.exit(3));
  export const hoard = defineTask('hoard', () => { for (const kept = []; ; ) kept.push(Array(1e4).fill(kept.length)); });
  export const spin = defineTask('spin', () => { for (;;); });`;

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-pool-'));
let pool;

// The real pool and worker, bundled with tasks that misbehave.
beforeAll(async () => {
  const bundle = (name, entry) =>
    build({
      stdin: { contents: TASKS + entry, resolveDir: __dirname },
      bundle: true,
      platform: 'node',
      outfile: join(folder, name),
      logLevel: 'error',
    });
  await bundle('worker.js', `import '../../src/jobs/worker';`);
  await bundle('pool.js', `export { withPool } from '../../src/jobs/pool';`);
  pool = createRequire(import.meta.url)(join(folder, 'pool.js'));
});
afterAll(() => rmSync(folder, { recursive: true }));

const doubles = (run) => Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((x) => run(pool.double, x)));
const DOUBLED = [2, 4, 6, 8, 10, 12, 14, 16];

describe.each([1, 2])('on %i thread(s)', (threads) => {
  it('answers each task, and keeps an input error’s line', () =>
    pool.withPool({ threads }, async (runners) => {
      await expect(runners(0)(pool.refuse)).rejects.toMatchObject({ name: 'InputError', line: 7 });
      expect(await doubles(runners(0))).toEqual(DOUBLED);
    }));

  it('drops waiting tasks when cancelled', async () => {
    const controller = new AbortController();
    let done = 0;
    const job = pool.withPool({ threads, signal: controller.signal }, (runners) =>
      Promise.all(
        Array.from({ length: 100 }, () => runners(0)(pool.double, 1).then(() => ++done === 3 && controller.abort())),
      ),
    );
    await expect(job).rejects.toMatchObject({ name: 'AbortError' });
    expect(done).toBeLessThan(10);
  });
});

it('starts urgent tasks first', () =>
  pool.withPool({ threads: 1 }, async (runners) => {
    const finished = [];
    await Promise.all(
      [3, 1, 2].map((priority) => runners(priority)(pool.double, priority).then((x) => finished.push(x))),
    );
    expect(finished).toEqual([2, 4, 6]);
  }));

it('fails only the task whose worker died, and goes on', () =>
  pool.withPool({ threads: 2 }, async (runners) => {
    const [dying, others] = [runners(0)(pool.die), doubles(runners(0))];
    await expect(dying).rejects.toThrow('A worker thread stopped: exit code 3');
    expect(await others).toEqual(DOUBLED);
  }));

it('reports a worker that ran out of memory, and goes on', () => {
  const script = `const { withPool, hoard, double } = require('./pool.js');
    withPool({ threads: 2 }, async (runners) => {
      console.log(await runners(0)(hoard).catch((error) => error.message), await runners(0)(double, 21));
    });`;
  const output = execFileSync(process.execPath, ['--max-old-space-size=64', '-e', script], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect(output).toMatch(/^A worker thread stopped: .*out of memory 42/);
});

it('cancels a task that never ends', async () => {
  const job = pool.withPool({ threads: 2, signal: AbortSignal.timeout(300) }, (runners) => runners(0)(pool.spin));
  await expect(job).rejects.toMatchObject({ name: 'TimeoutError' });
});
