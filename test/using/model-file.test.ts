import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/diagnostics/diagnostic';
import { methods } from '../../src/engine/methods/registry';
import { loadModel, saveModel } from '../../src/io/model/model-file';
import { packArrays, unpackArrays } from '../../src/io/model/typed-arrays';
import { predict } from '../../src/jobs/predict';
import { train } from '../../src/jobs/train';
import { customers, here, scratch } from './folder';

const fresh = [...customers(40, 2), { spend: null, calls: 1e9, plan: 'weekly' }];

function small(method: string) {
  const hasMembers = methods.some(({ id, options }) => id === method && 'members' in (options as object));
  return train(customers(100), { method, set: hasMembers ? { [method]: { members: 4 } } : {}, ...here });
}

it.each([...methods.map(({ id }) => id), 'smote+tree', 'near-miss+logistic'])(
  '%s gives identical scores after being saved',
  async (method) => {
    const path = scratch().path('model.json');
    const model = await small(method);
    await saveModel(model, path);
    const { rows } = await predict(model, fresh, here);
    expect(new Set(rows.map(({ probability }) => probability)).size).toBeGreaterThan(1);
    expect((await predict(await loadModel(path), fresh, here)).rows).toEqual(rows);
  },
);

it('stores an array as its little-endian bytes', () => {
  const packed = { $array: 'int32', base64: 'AQAAAP7///8=', check: expect.stringMatching(/^[\da-f]{8}$/) };
  expect(packArrays({ a: [Int32Array.of(9, 1, -2).subarray(1)] })).toEqual({ a: [packed] });
});

describe('a file that is no sound model', () => {
  it.each([
    ['', 'it is empty'],
    ['a,b\n1,2\n', 'is not an EvenKeel model'],
    ['{"format":"evenkeel-report","version":1}', 'is not an EvenKeel model'],
    ['{"format":"evenkeel-model","vers', 'not complete JSON'],
    ['{"format":"evenkeel-model","version":3}', 'later format'],
    ['{"format":"evenkeel-model","version":1}', '"createdAt" is missing'],
    [`{"format":"evenkeel-model","version":1,"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}`, 'damaged'],
  ])('gets a message that says so (%#)', async (text, message) => {
    await expect(loadModel(scratch().write('model.json', text))).rejects.toThrow(message);
  });

  it('is refused for one changed letter of an array, or a lost column', async () => {
    const folder = scratch();
    const model = await small('logistic');
    const text = JSON.stringify(packArrays(model));
    const changed = text.replace(/(?<="base64":")./, (letter) => (letter === 'A' ? 'B' : 'A'));
    await expect(loadModel(folder.write('a.json', changed))).rejects.toThrow('damaged');
    await saveModel({ ...model, columns: model.columns.slice(1) }, folder.path('b.json'));
    await expect(loadModel(folder.path('b.json'))).rejects.toThrow('do not fit together');
  });

  it.each(['random-forest', 'boosting', 'ekr-svm', 'knn', 'naive-bayes'])(
    'gives probabilities or a clear error, whichever part of %s is wrong',
    async (method) => {
      const folder = scratch();
      const packed = packArrays(await small(method));
      const wrong = fc.constantFrom(undefined, null, -1, 0, 1, 0.5, 255, 2e9, 1e308, 'x', [], {});
      await fc.assert(
        fc.asyncProperty(fc.nat(), wrong, async (choice, value) => {
          const model = unpackArrays(packed);
          const places = placesIn(model);
          const [parent, key] = places[choice % places.length];
          parent[key] = value;
          try {
            const path = folder.write('model.json', JSON.stringify(packArrays(model)));
            const { rows } = await predict(path, fresh, here);
            expect(rows.filter(({ probability }) => !(probability >= 0 && probability <= 1))).toEqual([]);
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
          }
        }),
        { seed: 1, numRuns: 80, endOnFailure: true },
      );
    },
  );
});

/** Every field, and the first few entries of every array. */
function placesIn(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== 'object' || value === null) return [];
  const parent = value as Record<string, unknown>;
  const keys = Object.keys(parent).slice(0, 'length' in parent ? 4 : undefined);
  return keys.flatMap((key) => [[parent, key] as [typeof parent, string], ...placesIn(parent[key])]);
}
