import fc from 'fast-check';
import { expect, it } from 'vitest';
import { indices } from '../../src/engine/dataset/dataset';
import { Random } from '../../src/engine/math/random';
import { stratifiedFolds, tallyUnits } from '../../src/engine/validation/splitters';

const classes = fc.array(fc.nat(2), { minLength: 10, maxLength: 200, size: 'max' });

it('gives every fold each class’s share of single rows, to within one', () => {
  const property = fc.property(classes, fc.integer({ min: 2, max: 7 }), (classOf, count) => {
    const units = { unitOf: indices(classOf.length), unitCount: classOf.length };
    const foldOf = stratifiedFolds({ classOf, classCount: 3 }, units, count, new Random(1));
    for (const label of [0, 1, 2]) {
      const sizes = [...indices(count)].map(
        (fold) => classOf.filter((c, i) => c === label && foldOf[i] === fold).length,
      );
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    }
  });
  fc.assert(property, { seed: 1 });
});

it('keeps each unit in one fold and uses every fold', () => {
  const property = fc.property(classes, (classOf) => {
    const unitOf = indices(classOf.length).map((row) => row % 9);
    const foldOf = stratifiedFolds({ classOf, classCount: 3 }, { unitOf, unitCount: 9 }, 3, new Random(1));
    expect(foldOf).toEqual(unitOf.map((unit) => foldOf[unit]));
    expect(new Set(foldOf).size).toBe(3);
  });
  fc.assert(property, { seed: 2 });
});

it('counts the rows of each class in each unit', () => {
  const units = { unitOf: Int32Array.of(0, 2, 0, 2, 0), unitCount: 3 };
  expect(tallyUnits({ classOf: [0, 1, 1, 1, 0], classCount: 2 }, units)).toEqual({
    classSize: Int32Array.of(2, 3),
    unitSize: Int32Array.of(3, 0, 2),
    inUnit: Int32Array.of(2, 1, 0, 0, 0, 2),
  });
});
