// The file that keeps a run's out-of-fold scores. It holds numbers only, and none of the table's cells.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { InputError } from '../../diagnostics/diagnostic';
import { saveFile } from '../../io/save';
import type { MethodScores } from '../evaluation/predictions';

const CHECKSUM_BYTES = 32;

/** Damaged bytes would still decode to numbers. The checksum also ties the file to this layout. */
const checksumOf = (bytes: Uint8Array): Buffer =>
  createHash('sha256').update('evenkeel-scores 1').update(bytes).digest();

export async function keepScores(path: string, methods: readonly MethodScores[]): Promise<void> {
  const bytes = serialize(
    methods.map(({ estimator: { id }, folds }): MethodScores => ({
      estimator: { id },
      folds: folds.map(({ classes }) => ({ classes: classes.map(({ outOfFold }) => ({ outOfFold })) })),
    })),
  );
  await saveFile(path, [checksumOf(bytes), bytes], { force: true });
}

export async function readKeptScores(path: string): Promise<MethodScores[]> {
  const file = await readFile(path).catch(() => Buffer.alloc(0));
  const bytes = file.subarray(CHECKSUM_BYTES);
  if (!checksumOf(bytes).equals(file.subarray(0, CHECKSUM_BYTES))) throw new InputError('scores-not-kept');
  return deserialize(bytes) as MethodScores[];
}
