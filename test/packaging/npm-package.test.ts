import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { projectRoot } from '../support/code-server';
import { bankTable } from '../support/tables';

const TIME_LIMIT_MS = 900_000;
const scratch = mkdtempSync(join(tmpdir(), 'evenkeel-package-'));
const checkout = join(scratch, 'checkout');
const run = (command: string, cwd: string) => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });

const PROGRAM = `
import { evaluate, type Report } from 'evenkeel';

// With importance even so small a run starts workers.
const report: Report = await evaluate('bank.csv', { methods: ['tree'], threads: 2, importance: true });
// @ts-expect-error The options are typed, so this is refused.
const never = () => evaluate('bank.csv', { folds: 'five' });
console.log(JSON.stringify(report));
`;

// A copy of the working tree, so that packing does not rebuild the dist/ that other tests are using.
beforeAll(() => {
  const files = run('git ls-files -z --cached --others --exclude-standard', projectRoot).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(projectRoot, name)))) {
    cpSync(join(projectRoot, file), join(checkout, file));
  }
  run('git init --quiet && git add --all', checkout);
  run('git -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message=copy', checkout);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function tarball(): string {
  symlinkSync(join(projectRoot, 'node_modules'), join(checkout, 'node_modules'), 'junction');
  run('npm pack', checkout);
  return join(
    checkout,
    readdirSync(checkout).find((name) => name.endsWith('.tgz'))!,
  );
}

test.each([
  ['npm pack', tarball],
  ['a git URL', () => `git+${pathToFileURL(checkout)}`],
])(
  'installed from %s, the command and a typed import work',
  (name, address) => {
    const user = join(scratch, name.replaceAll(' ', '-'));
    mkdirSync(user);
    writeFileSync(join(user, 'package.json'), '{ "private": true, "type": "module" }');
    writeFileSync(join(user, 'bank.csv'), bankTable(300));
    writeFileSync(join(user, 'program.ts'), PROGRAM);
    run(`npm install --prefer-offline "${address()}"`, user);
    expect(readdirSync(join(user, 'node_modules', 'evenkeel'))).not.toContain('src');

    // The further methods need the libraries that load on first use.
    const fromCommand = JSON.parse(
      run('npx --no evenkeel evaluate bank.csv --methods tree,kde-ensemble,auto --json', user),
    );
    expect(fromCommand.methods.map(({ status }) => status)).toEqual(['done', 'done', 'done']);
    expect(fromCommand.dataset).toMatchObject({ rows: 300, positives: 30, target: 'y' });
    expect(fromCommand.methods[0].metrics.rocAuc).toBeGreaterThan(0.6);

    const tsc = join(projectRoot, 'node_modules', 'typescript', 'bin', 'tsc');
    execFileSync(process.execPath, [tsc, '--strict', '--module', 'nodenext', 'program.ts'], {
      cwd: user,
      stdio: 'inherit',
    });
    const fromLibrary = JSON.parse(run('node program.js', user));
    expect(fromLibrary.methods[0].metrics).toEqual(fromCommand.methods[0].metrics);
  },
  TIME_LIMIT_MS,
);
