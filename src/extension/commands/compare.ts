import { InputError } from '../../diagnostics/diagnostic';
import type { App } from '../app';
import { openReport } from '../report-editor/tabs';
import type { Entries } from '../reports-view/entries';
import { detailsOf, labelOf } from '../reports-view/items';
import type { Address } from '../thread/stored';
import { pickOne } from '../ui/ask';

/** Asks for a second run, those on the same data first, and sets the two side by side. */
export async function compareRuns(app: App, entries: Entries, address: Address): Promise<void> {
  const first = await app.runs.summaryOf(address);
  if (first.kind === 'study') throw new InputError('study-not-comparable');
  entries.forgetSearch();
  const others = (await entries.all()).flatMap((entry) =>
    'summary' in entry && entry.summary.kind === 'report' && entry.summary.best && entry.file !== address.file
      ? [{ ...entry, sameData: entry.summary.sources[0].path === first.sources[0].path }]
      : [],
  );
  if (others.length === 0) throw new InputError('nothing-to-compare');
  const choices = others
    .sort((a, b) => Number(b.sameData) - Number(a.sameData))
    .map(({ file, summary }) => ({
      value: file,
      label: labelOf(summary),
      description: `${summary.sources[0].name} · ${detailsOf(summary)}`,
    }));
  const beside = await pickOne(`Compare “${labelOf(first)}” with which run?`, choices);
  await openReport({ ...address, beside }, first);
}
