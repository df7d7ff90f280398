import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path: string) => readFileSync(path, 'utf8');
const manifest = JSON.parse(read('package.json'));

test('every dependency is imported, or is a tool that a script runs', () => {
  const files = execSync('git ls-files -z --cached --others --exclude-standard', { encoding: 'utf8' }).split('\0');
  const code = files
    .filter((file) => /\.(m?ts|tsx|mjs)$/.test(file) && existsSync(file))
    .map(read)
    .join('\n');
  const scripts = Object.values(manifest.scripts).join('\n') + read('scripts/test.mjs');
  const isUsed = (name: string) => {
    const commands = Object.keys(JSON.parse(read('package-lock.json')).packages[`node_modules/${name}`].bin ?? {});
    const imported = new RegExp(`(from |import |import\\()'${name.replace('@types/', '')}['/:]`);
    return (
      imported.test(code) ||
      commands.some((command) => scripts.includes(`${command} `) || scripts.includes(` ${command}`))
    );
  };
  const declared = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  expect(declared.filter((name) => !isUsed(name))).toEqual([]);
});

test('every file that the manifest names exists', () => {
  const paths = read('package.json').match(/(?<=")(\.\/)?(dist|media)\/[^"]+/g)!;
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});

test('the lockfile names no registry, so that any can serve it', () => {
  expect(read('package-lock.json')).not.toContain('"resolved"');
});

test('menus and links name only commands that are declared', () => {
  const declared = manifest.contributes.commands.map(({ command }) => command);
  const named = JSON.stringify(manifest.contributes).match(/(?<=[cC]ommand(:|":"))evenkeel\.[\w.]+/g);
  expect(new Set(named)).toEqual(new Set([...declared, 'evenkeel.reports.focus']));
});

test('a checkout on Windows keeps the line ends that tests and Prettier expect', () => {
  expect(execSync('git -c core.autocrlf=true cat-file --filters :package.json', { encoding: 'utf8' })).not.toContain(
    '\r',
  );
});
