import { join } from 'node:path';
import { formatCount } from '../../src/diagnostics/wording';
import { inlineExecutor } from '../../src/engine/executor';
import { applyRecipe } from '../../src/engine/features/recipe';
import { loadDataset, openWhole } from '../../src/jobs/loading/load';
import type { Run, Section } from '../support/command';
import { code, table, times } from '../support/markdown';
import { evaluateFile, scoreOf, TARGET } from '../support/ours';
import { runPython } from '../support/python';

const TIME = { timeColumn: 'TX_DATETIME' };
const HISTORY = { history: ['CUSTOMER_ID', 'TERMINAL_ID'] };
const COPIES = 10;

const cards = ({ data }: Run): string => join(data, 'events', 'card_transactions.csv.gz');

/** `auto` on the last fifth of `card_transactions`. */
export const historyScores: Section = (run) => {
  const variants = {
    '--no-derive': { derive: false },
    '--derive': {},
    '--history CUSTOMER_ID,TERMINAL_ID': HISTORY,
    '--history CUSTOMER_ID,TERMINAL_ID --label-delay 7d': { ...HISTORY, labelDelay: '7d' },
  };
  const rows = Object.entries(variants).map(([flags, options]) => {
    const timed = evaluateFile(cards(run), { ...TIME, holdout: 0.2, methods: ['auto'], derive: true, ...options });
    return [code(flags), scoreOf(timed.result, 'auto', 'averagePrecision').toFixed(3)];
  });
  return table([`${code('auto')} on ${code('card_transactions')}`, 'Average precision'], rows);
};

/** The same 14 columns on both sides, in CPU seconds. The longer table repeats the rows at later times. */
export const historySpeed: Section = async (run) => {
  const options = { ...TARGET, ...TIME, ...HISTORY, derive: false };
  const loaded = await loadDataset(await openWhole(cards(run), {}, {}), options, inlineExecutor, {});
  const { length } = loaded.lines;
  const span = loaded.data.times!.at(-1)! - loaded.data.times![0];
  const secondsFor = (copies: number): number => {
    const inputs = loaded.inputs.map(({ values, ...column }) => {
      const shift = column.name === TIME.timeColumn ? span : 0;
      const cell = (_: unknown, row: number): number => values[row % length] + shift * Math.floor(row / length);
      return { ...column, values: Float64Array.from({ length: copies * length }, cell) };
    });
    const runs = Array.from({ length: 3 }, () => {
      const start = process.cpuUsage();
      applyRecipe(loaded.recipe, inputs);
      const { user, system } = process.cpuUsage(start);
      return (user + system) / 1e6;
    });
    return Math.min(...runs);
  };
  const [ours, longer, theirs] = [secondsFor(1), secondsFor(COPIES), Number(runPython('rolling.py', cards(run)))];
  return table(
    ['Building history', 'Rows', 'CPU seconds', 'Against the first'],
    [
      ['EvenKeel', formatCount(length), ours.toFixed(3), ''],
      ['pandas', formatCount(length), theirs.toFixed(3), times(theirs / ours)],
      ['EvenKeel', formatCount(COPIES * length), longer.toFixed(3), times(longer / ours)],
    ],
  );
};
