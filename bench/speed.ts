import { cart } from './speed/cart';
import { files } from './speed/files';
import { otherShapes, pairs } from './speed/methods';
import { defaultRun, growth } from './speed/scale';
import { runBenchmark } from './support/command';
import { toResults } from './support/results';

void runBenchmark(toResults('speed', 'bench'), {
  pairs,
  files,
  'default-run': defaultRun,
  growth,
  cart,
  'other-shapes': otherShapes,
});
