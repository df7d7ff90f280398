import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { methods } from '../../src/engine/methods/registry';

it('the manual’s table of methods is the registry’s', () => {
  const [, section] = readFileSync('docs/methods.md', 'utf8').split(/^## /m);
  const rows = section.split('\n').filter((line) => line.startsWith('| `'));
  expect(
    rows.map((row) =>
      row
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    ),
  ).toEqual(methods.map(({ id, name, description }) => [`\`${id}\``, name, description]));
});
