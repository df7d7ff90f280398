import { historyScores, historySpeed } from './features/history';
import { textScores } from './features/text';
import { runBenchmark } from './support/command';
import { toResults } from './support/results';

void runBenchmark(toResults('features', 'bench:features'), {
  text: textScores,
  history: historyScores,
  'history-speed': historySpeed,
});
