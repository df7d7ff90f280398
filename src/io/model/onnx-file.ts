// Writing a model as an ONNX file.
import onnxProto, { type onnx } from 'onnx-proto';
import { classifierToOnnx, ONNX_OUTPUTS } from '../../engine/onnx/classifier';
import { ELEMENT_TYPES, type Attribute, type Constant } from '../../engine/onnx/graph';
import type { SavedModel } from './model-file';

/** `TreeEnsemble`, which sums in doubles and tests sets of categories, came with these versions. */
const VERSIONS = { file: 10, operators: 21, machineLearning: 5 };
const ML_DOMAIN = 'ai.onnx.ml';
const ML_OPERATORS = ['TreeEnsemble', 'LabelEncoder'];

export function onnxBytes({ columns, recipe, classifiers, classes, method, target }: SavedModel): Uint8Array {
  const labels = classes.map(({ label }) => label);
  const { nodes, constants } = classifierToOnnx(columns, classifiers, labels, recipe);
  const [probability, prediction] = ONNX_OUTPUTS;
  const metadata = { method: method.id, target, classes: JSON.stringify(labels) };
  return onnxProto.onnx.ModelProto.encode({
    irVersion: VERSIONS.file,
    opsetImport: [
      { domain: '', version: VERSIONS.operators },
      { domain: ML_DOMAIN, version: VERSIONS.machineLearning },
    ],
    producerName: 'EvenKeel',
    metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
    graph: {
      name: method.id,
      input: columns.map(({ name, kind }) => valueInfo(name, kind === 'categorical' ? 'string' : 'double')),
      output: [valueInfo(probability, 'double', classifiers.length), valueInfo(prediction, 'string')],
      initializer: [...constants].map(([name, constant]) => ({ name, ...tensorProto(constant) })),
      node: nodes.map(({ type, inputs, outputs, attributes }) => ({
        opType: type,
        domain: ML_OPERATORS.includes(type) ? ML_DOMAIN : '',
        input: [...inputs],
        output: [...outputs],
        attribute: Object.entries(attributes).map(([name, value]) => ({ name, ...attributeProto(value) })),
      })),
    },
  }).finish();
}

function valueInfo(name: string, type: keyof typeof ELEMENT_TYPES, width = 1): onnx.IValueInfoProto {
  return {
    name,
    type: { tensorType: { elemType: ELEMENT_TYPES[type], shape: { dim: [{ dimParam: 'N' }, { dimValue: width }] } } },
  };
}

const utf8 = (texts: readonly string[]): Uint8Array[] => texts.map((text) => Buffer.from(text));

function tensorProto({ type, shape, values }: Constant): onnx.ITensorProto {
  const tensor = { dataType: ELEMENT_TYPES[type], dims: [...shape] };
  if (type === 'string') return { ...tensor, stringData: utf8(values as string[]) };
  const field = ({ double: 'doubleData', int64: 'int64Data', uint8: 'int32Data' } as const)[type];
  return { ...tensor, [field]: values };
}

function attributeProto(value: Attribute): onnx.IAttributeProto {
  const { INT, INTS, STRINGS, TENSOR } = onnxProto.onnx.AttributeProto.AttributeType;
  if (typeof value === 'number') return { type: INT, i: value };
  if ('shape' in value) return { type: TENSOR, t: tensorProto(value) };
  return typeof value[0] === 'string'
    ? { type: STRINGS, strings: utf8(value as string[]) }
    : { type: INTS, ints: value as number[] };
}
