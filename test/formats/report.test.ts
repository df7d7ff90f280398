import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { commandLine, evaluate, exportText, headline, InputError, parseReportFile, studyTable } from '../../src/index';
import { shareableStudy } from '../../src/io/report/shareable';
import { electronCommand } from '../../src/protocol/command-line';
import { sampleRows } from '../jobs/sample-rows';
import { bankTable } from '../support/tables';

let report;
beforeAll(async () => {
  report = await evaluate(sampleRows(80), { threads: 1, folds: 2, methods: ['logistic', 'naive-bayes'] });
});

function studyOf(scoresBySet) {
  const withScores = (scores) => ({
    ...report,
    methods: report.methods.map((result, m) =>
      scores[m] === null
        ? { ...result, status: 'failed', error: 'No luck.' }
        : { ...result, metrics: { ...result.metrics, averagePrecision: scores[m], brier: scores[m] } },
    ),
  });
  const sets = Object.entries(scoresBySet).map(([name, scores]) =>
    scores ? { name, path: name, report: withScores(scores) } : { name, path: name, error: 'It is empty.' },
  );
  return { format: 'evenkeel-study', version: 1, createdAt: '', status: 'complete', options: report.options, sets };
}

describe('reading a report', () => {
  it.each([
    ['', /it is empty/],
    ['{"format":"evenkeel-report","version":1', /not complete JSON/],
    ['{"format":"evenkeel-report","version":1}', /"createdAt" is missing/],
    ['{"format":"evenkeel-report","version":2}', /later format.*Update EvenKeel/],
    ['[1]', /not an EvenKeel report/],
  ])('explains %s', (text, message) => expect(() => parseReportFile(text)).toThrow(message));

  it('has null for a metric that is newer than the report', () => {
    const read = parseReportFile(JSON.stringify(report, (key, value) => (key === 'mcc' ? undefined : value)));
    expect(read).toHaveProperty('methods.0.metrics', { ...report.methods[0].metrics, mcc: null });
    expect(read).toHaveProperty('methods.0.splits.0.metrics.mcc', null);
  });

  it('gives a clear error, or a report that can be summed up, whatever the damage', async () => {
    const text = JSON.stringify(report, (key, value) => (key === 'splits' ? value.slice(0, 1) : value));
    const cut = fc.tuple(fc.nat(text.length), fc.nat(20), fc.string({ maxLength: 3 }));
    const spliced = cut.map(([at, length, filler]) => text.slice(0, at) + filler + text.slice(at + length));
    const replaced = fc
      .tuple(fc.nat(900), fc.constantFrom(undefined, null, -1, '', [], {}, [null]))
      .map(([nth, other]) => {
        let seen = 0;
        return JSON.stringify(JSON.parse(text), (key, value) => (key && seen++ === nth ? other : value));
      });
    const property = fc.asyncProperty(fc.oneof(spliced, replaced), async (damaged) => {
      let read;
      try {
        read = parseReportFile(damaged);
      } catch (error) {
        return error instanceof InputError;
      }
      return ![...headline(read), await exportText(read, 'markdown'), commandLine(read)].join().includes('undefined');
    });
    await fc.assert(property, { seed: 1, numRuns: 600 });
  });
});

it.each([
  [0.0004, 'scored the same as'],
  [-0.0004, 'scored the same as'],
  [-0.02, 'scored 0.020 below'],
])('words a gap of %d from balancing', (difference, words) => {
  const balancing = { balanced: 'logistic', plain: 'naive-bayes', difference, verdict: 'unclear' };
  expect(headline({ ...report, comparison: { ...report.comparison, balancing } }).at(-1)).toContain(words);
});

it('ranks a study over the sets where every method has a score', () => {
  const study = studyOf({ a: [0.9, 0.5], b: [0.4, 0.4], c: [0.8, 0.6], d: [0.1, null], e: null });
  const table = studyTable(study, 'averagePrecision');
  expect(table.rankedSets).toBe(3);
  expect(table.methods).toMatchObject([
    { mean: expect.closeTo(0.7), wins: 2.5, meanRank: 3.5 / 3 },
    { mean: expect.closeTo(0.5), wins: 0.5, meanRank: 5.5 / 3 },
  ]);
  expect(table.rows[4]).toMatchObject({ error: 'It is empty.', scores: [null, null], best: [false, false] });
  expect(studyTable(study, 'brier').methods.map(({ wins }) => wins)).toEqual([0.5, 2.5]);
});

it.each([
  ['csv', '=1+1', `\n'=1+1,0.9,-0.5\n`],
  ['markdown', '<b>|*a*', '| \\<b\\>\\|\\*a\\* | **0.900** | -0.500 |'],
  ['latex', '[a]_5% \\x', '{[}a]\\_5\\% \\textbackslash{}x & \\textbf{0.900} & -0.500 \\\\'],
])('keeps a name as text in %s', async (format, name, row) => {
  expect(await exportText(studyOf({ [name]: [0.9, -0.5] }), format)).toContain(row);
});

it('shares a study without its folders', () => {
  const [path, test] = ['/home/private/a/data/x.csv', '/home/private/test.csv'];
  const sets = [{ name: path, path, error: `In the test file: ${test} does not exist.` }];
  expect(shareableStudy({ ...studyOf({}), options: { test }, sets })).toMatchObject({
    options: { test: 'test.csv' },
    sets: [{ name: 'x.csv', path: 'x.csv', error: 'In the test file: test.csv does not exist.' }],
  });
});

it('numbers the sets that only their folders told apart', () => {
  const { sets } = shareableStudy(studyOf({ 'client-a/x.csv': [1, 1], 'client-b/x.csv': [1, 1] }));
  expect(sets.map(({ name }) => name)).toEqual(['x.csv', 'x.csv (2)']);
});

it('shares no cell of the table, in a note or in an error', async () => {
  const lines = bankTable(300).split('\n');
  lines[5] = lines[5].replace(/^\d+/, 'Secret');
  const text = `Secret list\n\n${lines.join('\n')}`;
  const noted = await evaluate({ name: 'x.csv', text }, { threads: 1, methods: ['tree'] });
  expect(JSON.stringify(noted.dataset).match(/Secret/g)).toHaveLength(2);
  const { diagnostic, message } = new InputError('time-is-text', { column: 'day', cell: 'Secret' });
  const sets = [
    { name: 'new', path: 'new', report: noted },
    { name: 'old', path: 'old', report: { ...noted, diagnostics: undefined, checks: undefined, warnings: [] } },
    { name: 'bad', path: 'bad', error: message, diagnostics: [diagnostic] },
  ];
  const shared = JSON.stringify(shareableStudy({ ...studyOf({}), sets }));
  expect(shared).not.toContain('Secret');
  expect(shared).toContain('read 1 cell with no number as missing');
});

it('opens the Markdown of a stopped run with what never finished', async () => {
  const methods = report.methods.with(1, { ...report.methods[1], status: 'pending' });
  const [, first] = (await exportText({ ...report, status: 'stopped', methods }, 'markdown')).split('\n\n');
  expect(first).toBe(`> This run did not finish, so there are no results for ${methods[1].name}.`);
});

it('runs a command with Electron as Node in PowerShell', () => {
  expect(electronCommand(['C:\\VS Code\\Code.exe', 'cli.js', 'evaluate'], 'powershell')).toBe(
    `$env:ELECTRON_RUN_AS_NODE = 1; & 'C:\\VS Code\\Code.exe' 'cli.js' evaluate | Out-Host; $env:ELECTRON_RUN_AS_NODE = $null`,
  );
});

it('quotes a command for PowerShell', () => {
  const options = { target: 'it’s $x', positive: '007', exclude: ['a', "b'"], header: false };
  expect(commandLine({ ...report, source: { path: 'C:\\my data.csv' }, options }, 'powershell')).toBe(
    `evenkeel evaluate 'C:\\my data.csv' --target 'it’’s $x' --positive '007' --exclude 'a,b''' --no-header`,
  );
});
