import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const TASKS = `
  import { InputError } from '../../src/diagnostics/diagnostic';
  import { serveTasks, withExecutor } from '../../src/runtime/pool';
  import { threadId } from 'node:worker_threads';
  export { keepWorkersWarm } from '../../src/runtime/spare-workers';
  export const whoAmI = () => threadId;
  export const allocate = () => new ArrayBuffer(2 ** 50);
  export const double = (x) => 2 * x;
  export const refuse = () => { throw new InputError('open-quote', { line: 7 }); };
  export const die = () => process.exit(3);
  export const hoard = () => { for (const kept = []; ; ) kept.push(Array(1e4).fill(kept.length)); };
  export const spin = () => { for (;;); };
  const table = [double, refuse, die, hoard, spin, whoAmI, allocate];`;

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
  await bundle('worker.js', 'serveTasks(table);');
  await bundle('pool.js', 'export const withPool = (resources, job) => withExecutor(resources, job, { table });');
  pool = createRequire(import.meta.url)(join(folder, 'pool.js'));
});
afterAll(() => rmSync(folder, { recursive: true }));

const doubles = (run) => Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((x) => run(pool.double, x)));
const DOUBLED = [2, 4, 6, 8, 10, 12, 14, 16];

describe.each([1, 2])('on %i thread(s)', (threads) => {
  it('answers each task, and keeps an input error’s line', () =>
    pool.withPool({ threads }, async (executor) => {
      await expect(executor.run(pool.refuse)).rejects.toMatchObject({ name: 'InputError', line: 7 });
      expect(await doubles(executor.run)).toEqual(DOUBLED);
    }));

  it('words a failed allocation as a lack of memory', () =>
    expect(pool.withPool({ threads }, ({ run }) => run(pool.allocate))).rejects.toMatchObject({
      diagnostic: { code: 'memory-exhausted' },
    }));

  it('drops waiting tasks when cancelled', async () => {
    const controller = new AbortController();
    let done = 0;
    const job = pool.withPool({ threads, signal: controller.signal }, (executor) =>
      Promise.all(
        Array.from({ length: 100 }, () => executor.run(pool.double, 1).then(() => ++done === 3 && controller.abort())),
      ),
    );
    await expect(job).rejects.toMatchObject({ name: 'AbortError' });
    expect(done).toBeLessThan(10);
  });
});

it('refuses a task that is not in the table, even on the calling thread', () =>
  expect(pool.withPool({ threads: 1 }, ({ run }) => run(Math.abs, 1))).rejects.toThrow('abs is not in the table'));

it('starts urgent tasks first', () =>
  pool.withPool({ threads: 1 }, async (executor) => {
    const finished = [];
    await Promise.all(
      [3, 1, 2].map((priority) =>
        executor
          .withPriority(priority)
          .run(pool.double, priority)
          .then((x) => finished.push(x)),
      ),
    );
    expect(finished).toEqual([2, 4, 6]);
  }));

it('fails only the task whose worker died, and goes on', () =>
  pool.withPool({ threads: 2 }, async (executor) => {
    const [dying, others] = [executor.run(pool.die), doubles(executor.run)];
    await expect(dying).rejects.toThrow('A worker thread stopped: exit code 3');
    expect(await others).toEqual(DOUBLED);
  }));

it('reports a worker that ran out of memory, and goes on', () => {
  const script = `const { withPool, hoard, double } = require('./pool.js');
    withPool({ threads: 2 }, async (executor) => {
      console.log(await executor.run(hoard).catch((error) => error.message), await executor.run(double, 21));
    });`;
  const output = execFileSync(process.execPath, ['--max-old-space-size=64', '-e', script], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect(output).toMatch(/^The work ran out of memory .* 42/);
});

it('cancels a task that never ends', async () => {
  const job = pool.withPool({ threads: 2, signal: AbortSignal.timeout(300) }, (executor) => executor.run(pool.spin));
  await expect(job).rejects.toMatchObject({ name: 'TimeoutError' });
});

it('passes a warm worker to the next job, unless it was busy when its job was cancelled', () => {
  const script = `const { keepWorkersWarm, withPool, whoAmI, spin } = require('./pool.js');
    keepWorkersWarm();
    const job = (task, signal) => withPool({ threads: 1, signal }, ({ run }) => run(task)).catch(() => 'cancelled');
    (async () => {
      console.log(await job(whoAmI), await job(whoAmI), await job(spin, AbortSignal.timeout(50)), await job(whoAmI));
      process.exit();
    })();`;
  expect(execFileSync(process.execPath, ['-e', script], { cwd: folder, encoding: 'utf8' })).toBe('1 1 cancelled 2\n');
});

it('reuses spare workers in any program, which waits for their tasks and then ends by itself', () => {
  const script = `const { withPool, whoAmI } = require('./pool.js');
    const job = () => withPool({ threads: 2 }, ({ run }) => run(whoAmI));
    job().then(async (first) => console.log(first, await job(), await job()));`;
  expect(execFileSync(process.execPath, ['-e', script], { cwd: folder, encoding: 'utf8' })).toBe('1 1 1\n');
});
