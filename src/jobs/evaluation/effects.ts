// How the leader's probability changes with each of the columns that matter most.
import { scoredClasses } from '../../engine/dataset/dataset';
import { partialDependence } from '../../engine/explain/effects';
import type { FinishedResult } from '../../protocol/report/result';
import { cellWriterFor } from './cell-text';
import type { Run, Validated } from './run';

const MOST_COLUMNS = 6;

/** With more than two classes, the probability is that of the class in the headline. */
export async function withEffects(result: FinishedResult, { folds }: Validated, run: Run): Promise<FinishedResult> {
  const { data, loaded, options, executor } = run;
  const scoredClass = scoredClasses(loaded.classes.length).indexOf(loaded.positive);
  const models = folds.flatMap(({ classes }) => {
    const { extra, outOfFold } = classes[scoredClass];
    return extra?.tested && outOfFold ? [{ ...extra.tested, calibration: outOfFold.calibration }] : [];
  });
  if (models.length === 0 || !result.importance) return result;
  // Free text has no values to put in order.
  const isText = (name: string): boolean => data.columns.some((column) => column.name === name && column.corpus);
  const important = result.importance.filter(({ name, drop }) => drop > 0 && !isText(name)).slice(0, MOST_COLUMNS);
  const effects = await Promise.all(
    important.map(async ({ name }) => {
      const position = data.columns.findIndex((column) => column.name === name);
      const show = cellWriterFor(data.columns[position], loaded.specs);
      const { points, mostlyBlank } = await executor.run(partialDependence, models, position, options.seed);
      const labelled = points.map(({ value, probability }) => ({
        label: show(value),
        probability,
      }));
      return { name, mostlyBlank, points: labelled };
    }),
  );
  return { ...result, effects: effects.filter(({ points }) => points.length > 1) };
}
