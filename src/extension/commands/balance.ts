import { basename } from 'node:path';
import * as v from 'valibot';
import type * as vscode from 'vscode';
import { formatCount, listOf } from '../../diagnostics/wording';
import { balanceOptionsSchema } from '../../protocol/run-options';
import type { App } from '../app';
import { copyName } from '../data-file';
import { askTarget } from '../options/columns';
import { parseNumber } from '../options/menu';
import { pickSampler, settingsFor } from '../options/methods';
import { openTable } from '../options/open-table';
import { withRemedies } from '../options/remedies';
import { sourceOf } from '../source';
import { runJob } from '../thread/run-job';
import { enter } from '../ui/ask';
import { chooseDestination, nameOf } from '../ui/files';
import { inform, openAction, withNotification } from '../ui/notify';

export async function balance(app: App, uri: vscode.Uri): Promise<void> {
  const retry = () => balance(app, uri);
  const chosen = await askTarget(await openTable(app, uri, retry));
  const sampler = await pickSampler();
  const prompt = '1 makes the classes equal. 0.5 gives one rare row for every two common ones.';
  const ratio = await enter('How many rare rows for each common row?', prompt, '1', parseRatio);
  // Parsing drops the options that only an evaluation has.
  const options = v.parse(balanceOptionsSchema, { ...chosen, sampler, ratio, set: settingsFor([sampler], chosen.set) });
  const out = await chooseDestination('Save the balanced copy', uri, copyName(uri, 'balanced'));
  const source = await sourceOf(uri);
  const { classes, notes } = await withRemedies({ app, uri, options: chosen, retry }, () =>
    withNotification(`Balancing ${nameOf(uri)}`, (watcher) => runJob('balance', { source, options, out }, watcher)),
  );
  const counts = listOf(classes.map(({ label, after }) => `${formatCount(after)} “${label}”`));
  inform([`Saved ${basename(out)}, with ${counts}.`, ...notes].join(' '), openAction(out));
}

function parseRatio(text: string): number {
  const ratio = parseNumber(text);
  if (v.is(balanceOptionsSchema.entries.ratio, ratio)) return ratio;
  throw new RangeError('It must be above 0 and at most 1.');
}
