import type { Section } from '../support/command';
import { code, seconds, table, times } from '../support/markdown';
import { evaluateFile, scoreOf } from '../support/ours';
import { runPython } from '../support/python';
import { tablePath } from '../support/tables';
import { warmEvaluation } from '../support/warm';

/** `sms_spam` on its fixed folds. */
export const textScores: Section = (run) => {
  const path = tablePath(run, 'sms_spam');
  const peer = JSON.parse(runPython('tfidf.py', path));
  const rows = run.methods(['auto', 'logistic', 'kde-ensemble', 'ekr']).map((id) => {
    const options = { methods: [id], derive: true, foldColumn: 'fold' };
    const timed = evaluateFile(path, options);
    const warm = warmEvaluation(path, options);
    return [
      code(id),
      scoreOf(timed.result, id, 'averagePrecision').toFixed(3),
      seconds(timed.seconds),
      times(peer.seconds / timed.seconds),
      seconds(warm),
      times(peer.seconds / warm),
    ];
  });
  return table(
    [code('sms_spam'), 'Average precision', 'Seconds', 'Speed-up', 'Warm seconds', 'Warm speed-up'],
    [['scikit-learn', peer.averagePrecision.toFixed(3), seconds(peer.seconds), '', '', ''], ...rows],
  );
};
