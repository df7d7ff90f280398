import { autoScores, autoTime, businessTables, mixedTables } from './accuracy/auto';
import { calibration } from './accuracy/calibration';
import { ekrForestScores, keelScores, treeScores } from './accuracy/methods';
import { reasonsTime } from './accuracy/reasons';
import { recomputed } from './accuracy/recomputed';
import { sampling } from './accuracy/sampling';
import { runBenchmark } from './support/command';
import { toResults } from './support/results';

void runBenchmark(toResults('accuracy', 'bench:accuracy'), {
  auto: autoScores,
  'auto-time': autoTime,
  mixed: mixedTables,
  business: businessTables,
  trees: treeScores,
  keel: keelScores,
  'ekr-forest': ekrForestScores,
  calibration,
  recomputed,
  reasons: reasonsTime,
  sampling,
});
