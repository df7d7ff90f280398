import { expect, test } from 'vitest';
import { formatChange, formatShare } from '../../webview/format';

test('nearly all never reads as all, and a tiny share never as none', () => {
  const shares = [284_300, 284_315, 15, 0].map((part) => formatShare(part, 284_315));
  expect(shares).toEqual(['> 99.9%', '100%', '0.00528%', '0%']);
  expect(formatShare(0, 0)).toBe('–');
});

test('a change too small to show has no sign', () => {
  expect([0.0123, -0.0123, -0.0001].map(formatChange)).toEqual(['+0.012', '−0.012', '0.000']);
});
