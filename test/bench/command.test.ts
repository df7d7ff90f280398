import { afterEach, expect, test, vi } from 'vitest';
import { runBenchmark } from '../../bench/support/command';

const { argv } = process;

afterEach(() => {
  process.argv = argv;
  vi.restoreAllMocks();
});

async function run(...flags: string[]) {
  process.argv = ['node', 'bench', 'data', ...flags];
  const [print, save] = [vi.spyOn(console, 'log').mockImplementation(() => {}), vi.fn()];
  await runBenchmark(save, { a: () => 'table a', b: () => 'table b', empty: () => '' });
  return { printed: print.mock.calls.join(), saved: save.mock.calls };
}

test('a full run saves each section that measured something', async () => {
  expect((await run()).saved).toEqual([
    ['a', 'table a'],
    ['b', 'table b'],
  ]);
});

test('a section that is run alone is still whole, so it is saved', async () => {
  expect((await run('--sections', 'b')).saved).toEqual([['b', 'table b']]);
});

test.each(['--sets', '--methods'])('a run filtered by %s only prints', async (flag) => {
  const { printed, saved } = await run(flag, 'x');
  expect(printed).toContain('table a');
  expect(saved).toEqual([]);
});
