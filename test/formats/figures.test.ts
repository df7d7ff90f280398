import { expect, it } from 'vitest';
import { formatFigure } from '../../src/diagnostics/wording';

it.each([
  [-0.0004, '0.000'],
  [-0, '0.000'],
  [-0.0006, '-0.001'],
  [-10, '-10.000'],
  [0.5, '0.500'],
  [null, '–'],
])('writes the figure %s as %s', (figure, text) => expect(formatFigure(figure)).toBe(text));
