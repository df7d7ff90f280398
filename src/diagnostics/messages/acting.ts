// Messages about the list of rows to act on, and about the scores that are kept for it.
import type { Context, Params } from '../params';

export const actingMessages = {
  'per-day-needs-dates': ({ name }: Params<'name'>, { option }: Context): string =>
    `A capacity for each day needs a time column of dates. Name one with ${option(name)}.`,
  'scores-not-kept': (): string => 'The scores of this run are lost or damaged. Run it again.',
  'run-not-reproduced': (): string =>
    'This version of EvenKeel does not give the same splits and scores as the one that made this run. Run it again.',
  'list-needs-file': ({ file }: Params<'file'>): string => `The rows are read from ${file}, which cannot be found.`,
  'list-needs-same-rows': (): string => 'The scores belong to the rows that were evaluated, so no others will do.',
};
