import { wholeNumber, type Option } from '../data/options';

export function membersOption(fallback = 100): Option<number> {
  return wholeNumber(fallback, 1, 10_000, 'How many trees the ensemble has.');
}

export function maxRowsOption(fallback: number): Option<number> {
  return wholeNumber(fallback, 100, 100_000_000, 'The most common rows that one member draws.');
}
