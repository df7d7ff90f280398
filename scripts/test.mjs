// `npm test`: every check and suite in turn. A failure does not stop the rest. The last line counts them all.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';

const vitestCounts = (results) => ({ passed: results.numPassedTests, failed: results.numFailedTests });
const playwrightCounts = ({ stats }) => ({ passed: stats.expected, failed: stats.unexpected });

const steps = [
  { command: 'npm run build' },
  { command: 'eslint .' },
  { command: 'prettier --check .' },
  { command: 'tsc' },
  {
    command: 'vitest run --reporter=default --reporter=json --outputFile.json=test-results/vitest.json',
    results: 'test-results/vitest.json',
    count: vitestCounts,
  },
  { command: 'tsx test/host/launch.ts', results: 'test-results/host.json', count: (counts) => counts },
  { command: 'playwright test', results: 'test-results/playwright.json', count: playwrightCounts },
];

rmSync('test-results', { recursive: true, force: true });
const total = { passed: 0, failed: 0 };
for (const { command, results, count } of steps) {
  console.log(`\n> ${command}`);
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  const counted = results && existsSync(results) ? count(JSON.parse(readFileSync(results, 'utf8'))) : undefined;
  total.passed += counted?.passed ?? 0;
  // A step that fails without a failing test, such as the linter, counts as one failure.
  total.failed += counted?.failed || (status === 0 ? 0 : 1);
  if (status !== 0) console.log(`Failed: ${command}`);
}
console.log(`\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed === 0 ? 0 : 1;
