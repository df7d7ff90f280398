import { ekrBaselines, ekrK, ekrLearners, ekrSets } from './papers/ekr';
import { kdeReal, kdeSynthetic, kdeTimes } from './papers/kde';
import { runBenchmark } from './support/command';

void runBenchmark('docs/papers.md', {
  k: ekrK,
  learners: ekrLearners,
  sets: ekrSets,
  baselines: ekrBaselines,
  synthetic: kdeSynthetic,
  real: kdeReal,
  times: kdeTimes,
});
