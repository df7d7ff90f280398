import { ekrBaselines, ekrK, ekrLearners, ekrSets } from './papers/ekr';
import { kdeReal, kdeSynthetic, kdeTimes } from './papers/kde';
import { runBenchmark } from './support/command';
import { toPage } from './support/results';

void runBenchmark(toPage('docs/papers.md'), {
  k: ekrK,
  learners: ekrLearners,
  sets: ekrSets,
  baselines: ekrBaselines,
  synthetic: kdeSynthetic,
  real: kdeReal,
  times: kdeTimes,
});
