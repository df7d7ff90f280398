import { wholeNumber, type Option } from '../data/options';

export function membersOption(fallback = 100): Option<number> {
  return wholeNumber(fallback, 1, 10_000, 'How many trees the ensemble has.');
}

export const maxRowsOption = wholeNumber(20_000, 100, 100_000_000, 'The most common rows that one member draws.');
