// Switching from shuffled folds to a split by time or entity, where shuffling would flatter the scores.
import { note, passed, warning } from '../../diagnostics/diagnostic';
import { testSplits } from '../../engine/checks/split-choice';
import { withDuplicates } from '../../engine/dataset/duplicates';
import type { Executor } from '../../engine/executor';
import { defaultOf, type EvaluateOptions } from '../../protocol/run-options';
import { namesSplit, shufflesRows, splittingBy } from '../../protocol/split-options';
import type { Loaded } from './load';

/** @param load Makes the dataset, with any options that it is given added to the user's. */
export async function loadWithSafeSplit(
  load: (split?: EvaluateOptions) => Promise<Loaded>,
  options: EvaluateOptions,
  executor: Executor,
): Promise<Loaded> {
  const shuffled = await load();
  if (shuffled.splitCandidates.length === 0 || !shufflesRows(options)) return shuffled;
  // The event's time is not a feature. It is added for this test, because drift shows most when the forest can use it.
  const { eventTime, columns } = shuffled.data;
  const hidden = eventTime && shuffled.exclusions.has(eventTime.name) ? [eventTime] : [];
  const data = await withDuplicates({ ...shuffled.data, columns: [...columns, ...hidden] }, executor);
  const findings = await testSplits(data, shuffled.splitCandidates, options.seed ?? defaultOf('seed'), executor);
  const flattering = findings.filter(({ flatters }) => flatters);
  const chosen = namesSplit(options) ? undefined : flattering.find(({ certain }) => certain);
  const checks = findings.flatMap((finding) => {
    const { name: column, role, strict: value, shuffled: baseline, flatters, certain } = finding;
    if (finding === chosen) return [note('split-switched', { column, role, value, baseline })];
    if (!flatters) return [passed('split-harmless', { column, role })];
    // A second column of the chosen kind usually tells the same story.
    return role === chosen?.role
      ? []
      : [(certain ? warning : note)('split-offered', { column, role, value, baseline })];
  });
  const loaded = chosen ? await load(splittingBy(chosen.name, chosen.role)) : shuffled;
  const switched = chosen && { name: chosen.name, role: chosen.role, shuffled };
  return { ...loaded, switched, checks: [...checks, ...loaded.checks] };
}
