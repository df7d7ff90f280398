// Why a model cannot be exported.
import type { Params } from '../params';
import { quote } from '../wording';

export const exportMessages = {
  'no-onnx-form': ({ name }: Params<'name'>): string =>
    `This model uses ${name}, which has no ONNX form. To score rows from any language, pipe them through “evenkeel predict MODEL - --out -”.`,
  'onnx-name-taken': ({ column }: Params<'column'>): string =>
    `The column ${quote(column)} has the name of one of the ONNX model’s outputs. Rename it, and train again.`,
};
