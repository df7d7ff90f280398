import type { Section } from '../support/command';
import { code, seconds, table } from '../support/markdown';
import { evaluateSet, scoreOf } from '../support/ours';

/** `sms_spam` on its fixed folds. The time is that of the whole job, from reading the file to the report. */
export const textScores: Section = (run) => {
  const rows = run.methods(['auto', 'logistic', 'kde-ensemble', 'ekr']).map((id) => {
    const timed = evaluateSet(run, 'sms_spam', 'folds', { methods: [id], derive: true });
    return [code(id), scoreOf(timed.result, id, 'averagePrecision').toFixed(3), seconds(timed.seconds)];
  });
  return table([code('sms_spam'), 'Average precision', 'Seconds'], rows);
};
