// Messages about work that was refused by the operating system or cut short.
import type { Params } from '../params';
import { listOf } from '../wording';

const LESS_MEMORY = 'Use fewer threads or methods, or keep all the rare rows and a sample of the others.';

export const systemMessages = {
  'file-locked': ({ file }: Params<'file'>): string =>
    `Cannot replace ${file}, which is in use or read-only. Close it in the other program, and try again.`,
  'memory-exhausted': ({ detail }: Params<'detail'>): string =>
    `The work ran out of memory (${detail}). ${LESS_MEMORY}`,
  'process-stopped': ({ detail }: Params<'detail'>): string =>
    `EvenKeel’s engine stopped (${detail}), perhaps for lack of memory. It starts again with the next command. ${LESS_MEMORY}`,
  'run-unfinished': ({ names }: Params<'names'>): string =>
    `This run did not finish${names.length > 0 ? `, so there are no results for ${listOf(names)}` : ''}.`,
};
