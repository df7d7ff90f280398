import { basename } from 'node:path';
import * as v from 'valibot';
import type * as vscode from 'vscode';
import { formatCount, listOf } from '../../diagnostics/wording';
import { balanceOptionsSchema, type EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { copyName } from '../data-file';
import { runJob } from '../engine-process/run-job';
import { askTarget } from '../options/columns';
import { describeChanges, editOptions, parseNumber } from '../options/menu';
import { pickSampler, settingsFor, withSettingsOf } from '../options/methods';
import { openTable, type Opened } from '../options/open-table';
import { withRemedies } from '../options/remedies';
import { balanceSettings } from '../options/settings';
import { sourceOf } from '../source';
import { enter } from '../ui/ask';
import { chooseDestination, nameOf } from '../ui/files';
import { inform, withNotification } from '../ui/notify';
import { openAction } from '../ui/open';

export async function balance(app: App, uri: vscode.Uri, initial?: EvaluateOptions): Promise<void> {
  const retry = (changed: EvaluateOptions) => balance(app, uri, changed);
  const file = await openTable(app, uri, retry, initial);
  const targeted = await askTarget(file);
  const sampler = await pickSampler();
  const prompt = '1 makes the classes equal. 1:2 or 0.5 gives one rare row for every two common ones.';
  const ratio = await enter('How many rare rows for each common row?', prompt, '1', parseRatio);
  const chosen = await reviewRemembered(file, sampler, targeted);
  // Parsing drops the options that only an evaluation has.
  const options = v.parse(balanceOptionsSchema, { ...chosen, sampler, ratio });
  const out = await chooseDestination('Save the balanced copy', uri, copyName(uri, 'balanced'));
  const source = await sourceOf(uri);
  const { classes, notes } = await withRemedies({ uri, options: chosen, retry }, () =>
    withNotification(`Balancing ${nameOf(uri)}`, (watcher) => runJob('balance', { source, options, out }, watcher)),
  );
  await app.memory.remember(uri, { ...chosen, set: withSettingsOf(sampler, chosen.set, file.options.set) }, 'balance');
  const counts = listOf(classes.map(({ label, after }) => `${formatCount(after)} “${label}”`));
  inform([`Saved ${basename(out)}, with ${counts}.`, ...notes].join(' '), openAction(out));
}

/** Shows the options menu if anything that is remembered would affect the copy. */
async function reviewRemembered(file: Opened, sampler: string, given: EvaluateOptions): Promise<EvaluateOptions> {
  const defaults = { target: given.target, methods: [sampler] };
  const options = { ...given, ...defaults, set: settingsFor([sampler], given.set) };
  const settings = balanceSettings(file);
  if (describeChanges(settings, options, defaults).length === 0) return options;
  return editOptions(
    { title: `Remembered options for ${nameOf(file.uri)}`, go: 'Balance and save…', settings, defaults },
    options,
  );
}

function parseRatio(text: string): number {
  const [rare, common = 1, ...more] = text.split(/[:/]/).map(parseNumber);
  const ratio = more.length === 0 ? rare / common : NaN;
  if (v.is(balanceOptionsSchema.entries.ratio, ratio)) return ratio;
  throw new RangeError('It must be above 0 and at most 1, such as 0.5 or 1:2.');
}
