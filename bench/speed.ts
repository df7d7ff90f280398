import { cart } from './speed/cart';
import { files } from './speed/files';
import { confirmation, pairs, targets } from './speed/methods';
import { defaultRun, params } from './speed/scale';
import { runBenchmark } from './support/command';

void runBenchmark('docs/benchmarks.md', {
  pairs,
  targets,
  files,
  'default-run': defaultRun,
  params,
  cart,
  confirmation,
});
