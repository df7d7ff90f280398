import type { Section } from '../support/command';
import { code, table } from '../support/markdown';
import { evaluateSet, scoreOf } from '../support/ours';

/** `sms_spam` on its fixed folds. */
export const textScores: Section = (run) => {
  const rows = run.methods(['auto', 'logistic', 'kde-ensemble', 'ekr']).map((id) => {
    const timed = evaluateSet(run, 'sms_spam', 'folds', { methods: [id], derive: true });
    return [code(id), scoreOf(timed.result, id, 'averagePrecision').toFixed(3)];
  });
  return table([code('sms_spam'), 'Average precision'], rows);
};
