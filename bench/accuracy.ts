import { autoScores, autoTime, mixedTables } from './accuracy/auto';
import { calibration } from './accuracy/calibration';
import { sampling } from './accuracy/sampling';
import { accuracyTargets, keelScores, treeScores } from './accuracy/targets';
import { runBenchmark } from './support/command';

void runBenchmark('docs/benchmarks.md', {
  auto: autoScores,
  'auto-time': autoTime,
  mixed: mixedTables,
  means: accuracyTargets,
  trees: treeScores,
  keel: keelScores,
  calibration,
  sampling,
});
