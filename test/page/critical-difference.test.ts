import { expect, test } from 'vitest';
import { alikeSpans } from '../../webview/charts/critical-difference';

test('bars join the longest runs of methods that are closer than the critical difference', () => {
  expect(alikeSpans([1.2, 2, 2.6, 3.9, 5.5], 1.525)).toEqual([
    [1.2, 2.6],
    [2.6, 3.9],
  ]);
  expect(alikeSpans([1, 2, 3], 0.5)).toEqual([]);
  expect(alikeSpans([2, 2, 2], 0.5)).toEqual([[2, 2]]);
});
