import { cart } from './speed/cart';
import { defaultRun } from './speed/default-run';
import { files } from './speed/files';
import { formats } from './speed/formats';
import { otherShapes, pairs } from './speed/methods';
import { growth } from './speed/scale';
import { onnxExample, shipping } from './speed/shipping';
import { oneRow } from './speed/one-row';
import { runBenchmark } from './support/command';
import { toResults } from './support/results';

void runBenchmark(toResults('speed', 'bench'), {
  pairs,
  files,
  'one-row': oneRow,
  formats,
  shipping,
  'onnx-example': onnxExample,
  'default-run': defaultRun,
  growth,
  cart,
  'other-shapes': otherShapes,
});
