import { describe, expect, it } from 'vitest';
import { note } from '../../src/diagnostics/diagnostic';
import { countClasses } from '../../src/engine/dataset/dataset';
import { trainSetOf, type TrainSet } from '../../src/engine/dataset/train-set';
import { inlineExecutor } from '../../src/engine/executor';
import { projectBalancing } from '../../src/engine/explain/projection';
import { configure } from '../../src/engine/hyperparameters';
import { indices } from '../../src/engine/math/arrays';
import { pipelineOf } from '../../src/engine/methods/pipeline';
import { naiveBayes } from '../../src/engine/methods/plain-learners';
import { pipelineFor } from '../../src/engine/methods/registry';
import { samplerNamed } from '../../src/engine/sampling/registry';
import { sample, trainSetFrom, waves } from './tables';

/** Fits `sampler` with a method that only notes what it was given. */
async function fitWithSpy(sampler: string, trainSet: TrainSet) {
  let given = trainSet;
  const method = {
    ...naiveBayes,
    fit: async (inner: TrainSet) => {
      given = inner;
      return { model: { kind: 'blend' as const, bias: 0, members: [] }, heldOut: async () => new Float64Array() };
    },
  };
  const fit = await pipelineOf({ sampler: configure(samplerNamed(sampler)), method: configure(method) }).fit(
    trainSet,
    inlineExecutor,
  );
  return { fit, given, counts: countClasses(given.data.labels, given.rows) };
}

describe('SAMPLER+METHOD', () => {
  it.each(['smote', 'random-over'])('keeps the rows that %s adds in their sources’ groups', async (id) => {
    const { fit, given, counts } = await fitWithSpy(id, waves());
    expect(counts).toEqual({ positives: 46, negatives: 46 });
    expect(given.groups).toMatchObject({ positive: 14, count: 60 });
    const { rows, synthetic } = await fit.example!();
    expect([...given.groups.of]).toEqual([...rows, ...(synthetic?.sources ?? [])]);
    expect(fit.heldOut).toBeUndefined();
  });

  it.each([
    ['smote', 46],
    ['near-miss', 14],
  ])('%s balances a table whose positives are the larger class', async (id, size) => {
    const trainSet = waves();
    trainSet.data.labels.set(trainSet.data.labels.map((label) => 1 - label));
    expect((await fitWithSpy(id, trainSet)).counts).toEqual({ positives: size, negatives: size });
  });

  it('bounds the copy of a large table, and says so', async () => {
    const column = { name: '', kind: 'continuous' as const, values: Float64Array.from(indices(2500)), levels: [] };
    const data = { columns: Array(2000).fill(column), labels: new Uint8Array(2500).fill(1, 0, 10) };
    const { fit, counts } = await fitWithSpy('random-over', trainSetOf(data, indices(2500), 1));
    expect([counts, fit.notes]).toEqual([
      { positives: 2000, negatives: 2000 },
      [note('oversampling-capped', { rows: 2000 })],
    ]);
  });

  it('names what is wrong in an id or an option', () => {
    expect(() => pipelineFor('smot+knn')).toThrow('no sampler "smot"');
    expect(() => pipelineFor('smote+nn')).toThrow('no method "nn"');
    expect(() => pipelineFor('smote+kde+knn')).toThrow('no method');
    expect(() => pipelineFor('kde+knn', { kde: { bandwidth: 'wide' } })).toThrow('kde.bandwidth cannot be "wide"');
  });
});

describe('the projection', () => {
  it('finds the principal components of a hand-worked table', () => {
    // On 0…1 these are (0, 0), (1, 1), (¼, ¾) and (¾, ¼): the axes are the square's diagonals.
    const trainSet = trainSetFrom([0, 0, 1, 1], ['continuous', [0, 4, 1, 3]], ['continuous', [0, 8, 6, 2]]);
    const clusters = { rows: Int32Array.of(0, 1), clusterOf: Int32Array.of(1, 0) };
    const points = projectBalancing(trainSet, { rows: Int32Array.of(1, 2, 3), clusters });
    expect(points.map((point) => ({ ...point, x: Math.abs(point.x), y: Math.abs(point.y) }))).toEqual([
      { x: 0.707, y: 0, positive: false, role: 'dropped', cluster: 1 },
      { x: 0.707, y: 0, positive: false, role: 'kept', cluster: 0 },
      { x: 0, y: 0.354, positive: true, role: 'kept' },
      { x: 0, y: 0.354, positive: true, role: 'kept' },
    ]);
  });

  it('shows a bounded number of synthetic rows, each where it lies', async () => {
    const { resample } = await sample('kde', waves(), 1000, { bandwidth: 0 });
    const points = projectBalancing(waves(), resample).filter(({ positive }) => positive);
    const places = (role: string) => new Set(points.filter((p) => p.role === role).map(({ x, y }) => `${x} ${y}`));
    expect(points).toHaveLength(14 + 170);
    expect(places('synthetic')).toEqual(places('kept'));
  });

  it('puts a constant table at the origin', () => {
    const trainSet = trainSetFrom([0, 1], ['integer', [3, 3]]);
    expect(projectBalancing(trainSet, trainSet)).toMatchObject(Array(2).fill({ x: 0, y: 0 }));
  });
});
