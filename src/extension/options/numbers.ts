import * as v from 'valibot';
import { InputError } from '../../diagnostics/errors';
import { evaluateOptionsSchema, type EvaluateOptions } from '../../protocol/run-options';
import { enter } from '../ui/ask';

/** Reads 0.25, 0,25 or 25%. Anything else, empty text included, is NaN. */
export function parseNumber(text: string): number {
  const digits = text.trim().replace(/^0,/, '0.');
  return digits === '' ? NaN : Number(digits.replace(/\s*%$/, 'e-2'));
}

/** Asks for one numeric option, and checks it as the job will. */
export function enterOption(
  name: 'folds' | 'repeats' | 'holdout' | 'seed',
  title: string,
  accepts: string,
  value: number,
): Promise<EvaluateOptions> {
  return enter(title, `Enter ${accepts}.`, String(value), (text) => {
    const number = parseNumber(text);
    if (v.is(evaluateOptionsSchema.entries[name], number)) return { [name]: number };
    throw new InputError(`It must be ${accepts}.`);
  });
}
