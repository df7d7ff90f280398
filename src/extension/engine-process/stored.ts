// The jobs that read and change saved reports. They run in the engine's process because a report can be large.
import { readFile } from 'node:fs/promises';
import { InputError, messageOf } from '../../diagnostics/diagnostic';
import { parseResultFile, type SavedResult } from '../../io/report/report-file';
import { saveFile } from '../../io/save';
import type { Report } from '../../protocol/report/report';
import { snapshotOf, summarize, type Snapshot, type Summary } from './snapshot';

/** Says what a tab shows: a report file, one set of a study, or two reports side by side. */
export interface Address {
  readonly file: string;
  readonly set?: number;
  readonly beside?: string;
  /** The file's bytes, if it cannot be read from the disk, as with a version in Git. */
  readonly content?: Uint8Array;
}

export type Listing = { readonly summary: Summary } | { readonly damage: string };

function readText(file: string): Promise<string> {
  return readFile(file, 'utf8').catch((error: NodeJS.ErrnoException) => {
    throw new InputError('report-unreadable', { detail: error.code === 'ENOENT' ? undefined : error.message });
  });
}

export async function readDocument({ file, set, content }: Address): Promise<SavedResult> {
  const document = parseResultFile(content ? new TextDecoder().decode(content) : await readText(file));
  if (set === undefined) return document;
  const entry = document.format === 'evenkeel-study' ? document.sets.at(set) : undefined;
  if (entry?.report) return entry.report;
  throw new InputError('set-has-no-report', { detail: entry?.error });
}

/** @param running Whether a run is still writing the file. If none is, a document left unfinished has stopped. */
export async function load({ address, running }: { address: Address; running: boolean }): Promise<Snapshot> {
  const document = await readDocument(address);
  if ('status' in document && document.status === 'running' && !running) document.status = 'stopped';
  if (address.beside === undefined) return snapshotOf(document);
  return snapshotOf(document, asReport(await readDocument({ file: address.beside })));
}

export function asReport(document: SavedResult): Report {
  if (document.format === 'evenkeel-report') return document;
  throw new InputError(document.format === 'evenkeel-check' ? 'check-not-comparable' : 'study-not-comparable');
}

export async function list({ paths }: { paths: string[] }): Promise<Listing[]> {
  const listings: Listing[] = [];
  for (const file of paths) {
    try {
      listings.push({ summary: summarize(await readDocument({ file })) });
    } catch (error) {
      listings.push({ damage: messageOf(error) });
    }
  }
  return listings;
}

/** Renames a run, or records that it stopped. */
export async function amend({
  out,
  change,
}: {
  out: string;
  change: Partial<Pick<Report, 'title' | 'status'>>;
}): Promise<void> {
  await saveFile(out, JSON.stringify({ ...(await readDocument({ file: out })), ...change }), { force: true });
}
