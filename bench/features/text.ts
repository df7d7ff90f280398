import type { Section } from '../support/command';
import { code, seconds, table, times } from '../support/markdown';
import { evaluateSet, scoreOf } from '../support/ours';
import { runPython } from '../support/python';
import { tablePath } from '../support/tables';

/** `sms_spam` on its fixed folds. */
export const textScores: Section = (run) => {
  const peer = JSON.parse(runPython('tfidf.py', tablePath(run, 'sms_spam')));
  const rows = run.methods(['auto', 'logistic', 'kde-ensemble', 'ekr']).map((id) => {
    const timed = evaluateSet(run, 'sms_spam', 'folds', { methods: [id], derive: true });
    return [
      code(id),
      scoreOf(timed.result, id, 'averagePrecision').toFixed(3),
      seconds(timed.seconds),
      times(peer.seconds / timed.seconds),
    ];
  });
  return table(
    [code('sms_spam'), 'Average precision', 'Seconds', 'Speed-up'],
    [['scikit-learn', peer.averagePrecision.toFixed(3), seconds(peer.seconds), ''], ...rows],
  );
};
