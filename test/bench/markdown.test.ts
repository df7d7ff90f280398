import { expect, test } from 'vitest';
import { replaceMarked } from '../../bench/support/markdown';

const page = 'before\n<!-- a -->\nold a\n<!-- /a -->\nbetween\n<!-- b -->\nold b\n<!-- /b -->\nafter';

test('writing a table replaces its own place and nothing else, however often it is done', () => {
  const written = replaceMarked(replaceMarked(page, 'a', 'first'), 'a', 'costs $& more');
  expect(written).toBe(replaceMarked(page, 'a', 'costs $& more'));
  expect(written).toMatch(/^before\n<!-- a -->\n.*\n\ncosts \$& more\n\n/);
  expect(written).not.toContain('old a');
  expect(written.endsWith(page.slice(page.indexOf('<!-- /a -->')))).toBe(true);
});

test('a page without the place is refused', () => {
  expect(() => replaceMarked(page, 'c', 'table')).toThrow('<!-- c -->');
});
