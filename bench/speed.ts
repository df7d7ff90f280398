import { cart } from './speed/cart';
import { files } from './speed/files';
import { formats } from './speed/formats';
import { otherShapes, pairs } from './speed/methods';
import { oneRow } from './speed/one-row';
import { defaultRun, growth } from './speed/scale';
import { runBenchmark } from './support/command';
import { toResults } from './support/results';

void runBenchmark(toResults('speed', 'bench'), {
  pairs,
  files,
  'one-row': oneRow,
  formats,
  'default-run': defaultRun,
  growth,
  cart,
  'other-shapes': otherShapes,
});
