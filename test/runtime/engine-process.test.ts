import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { EngineProcess } from '../../src/extension/engine-process/engine';

const JOBS = `
  import { setTimeout as pause } from 'node:timers/promises';
  import { saveFile } from '../../src/io/save';
  import { serve } from '../../src/runtime/thread';
  const forever = () => pause(1e9);
  const jobs = {
    pid: () => process.pid,
    slow: () => pause(2500, 'finished'),
    heeding: (_, { signal }) => pause(1e9, 0, { signal }),
    deaf: forever,
    large: (_, { emit }) => emit({ residentBytes: Infinity }),
    save: ({ out }) => saveFile(out, (async function* () { yield 'half'; await forever(); })()),
  };
  serve(({ name, input }, call) => jobs[name](input, call));`;

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-engine-'));
const outfile = join(folder, 'engine.js');
beforeAll(async () => {
  await build({ stdin: { contents: JOBS, resolveDir: __dirname }, bundle: true, platform: 'node', outfile });
});
afterAll(() => rmSync(folder, { recursive: true }));

async function start() {
  const engine = new EngineProcess(outfile, console.error);
  onTestFinished(() => engine.stop());
  const run = (name, input = {}, signal?) => engine.run({ name, input }, { signal });
  return { engine, run, pid: (await run('pid')) as number };
}

it('keeps its process after a job that answers its cancellation', async () => {
  const { run, pid } = await start();
  await expect(run('heeding', {}, AbortSignal.timeout(50))).rejects.toThrow(/abort/);
  expect(await run('pid')).toBe(pid);
});

it('gives up on a job that does not, and ends only when the other jobs have finished', async () => {
  const { engine, run, pid } = await start();
  const other = run('slow');
  await expect(run('deaf', {}, AbortSignal.timeout(50))).rejects.toThrow();
  expect(engine.takesJobs).toBe(false);
  expect(await other).toBe('finished');
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

it('reports a crash, and removes the draft that it left', async () => {
  const { engine, run, pid } = await start();
  const saving = run('save', { out: join(folder, 'out.csv') });
  await expect.poll(() => readdirSync(folder), { timeout: 30_000 }).toHaveLength(2);
  process.kill(pid, 'SIGKILL');
  await expect(saving).rejects.toMatchObject({ diagnostic: { code: 'process-stopped' } });
  expect(engine.takesJobs).toBe(false);
  expect(readdirSync(folder)).toEqual(['engine.js']);
});

it('ends when it has been idle, or at once if it holds much memory', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const [idle, large] = [await start(), await start()];
  await large.run('large');
  expect([idle.engine.takesJobs, large.engine.takesJobs]).toEqual([true, false]);
  vi.runAllTimers();
  await idle.engine.ended;
  for (const { pid } of [idle, large]) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});
