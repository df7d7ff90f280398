import fc from 'fast-check';
import { expect, it } from 'vitest';
import { indices } from '../../src/engine/math/arrays';
import { Random } from '../../src/engine/math/random';
import { countByGroup, stratifiedKFold } from '../../src/engine/validation/splitters';

const classes = fc.array(fc.nat(2), { minLength: 10, maxLength: 200, size: 'max' });

const subsetOf = (labels, of, count) => ({
  data: { labels: Uint8Array.from(labels) },
  rows: indices(labels.length),
  groups: { of, count },
});

it('gives every fold each class’s share of single rows, to within one', () => {
  const property = fc.property(classes, fc.integer({ min: 2, max: 7 }), (classOf, count) => {
    const [{ partOf: foldOf }] = stratifiedKFold(count)(
      subsetOf(classOf, indices(classOf.length), classOf.length),
      new Random(1),
    );
    for (const label of [0, 1, 2]) {
      const sizes = [...indices(count)].map(
        (fold) => classOf.filter((c, i) => c === label && foldOf[i] === fold).length,
      );
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    }
  });
  fc.assert(property, { seed: 1 });
});

it('keeps each group in one fold and uses every fold', () => {
  const property = fc.property(classes, (classOf) => {
    const groupOf = indices(classOf.length).map((row) => row % 9);
    const [{ partOf: foldOf }] = stratifiedKFold(3)(subsetOf(classOf, groupOf, 9), new Random(1));
    expect([...foldOf]).toEqual(Array.from(groupOf, (group) => foldOf[group]));
    expect(new Set(foldOf).size).toBe(3);
  });
  fc.assert(property, { seed: 2 });
});

it('counts the rows of each class in each group', () => {
  expect(countByGroup(subsetOf([0, 1, 1, 1, 0], Int32Array.of(0, 2, 0, 2, 0), 3))).toEqual({
    classSize: Int32Array.of(2, 3),
    groupSize: Int32Array.of(3, 0, 2),
    inGroup: Int32Array.of(2, 1, 0, 0, 0, 2),
  });
});
