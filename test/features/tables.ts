import { Random } from '../../src/engine/math/random';

export const DAY = 86_400_000;
export const START = Date.UTC(2024, 0, 1);

/** Payments over 80 days, in order. Each card has its own usual amount, and a fraud is several times that. */
export function payments(count: number, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, row) => {
    const [card, fraud] = [random.below(60), random.uniform() < 0.12];
    return {
      time: new Date(START + Math.floor((row * 80 * 24) / count) * 3_600_000),
      card_id: `c${card}`,
      amount: Math.round(100 * 1.12 ** card * (fraud ? 4 : 1) * (1 + random.uniform())) / 100,
      fraud: fraud ? 'yes' : 'no',
    };
  });
}

/** Messages of eight words. In one of six, a word is one of `signs`. */
export function messages(
  count: number,
  signs = ['prize', 'winner'],
  usual = 'see you at home later for lunch today maybe soon'.split(' '),
  gap = ' ',
) {
  const random = new Random(count);
  return Array.from({ length: count }, (_, row) => {
    const words = Array.from({ length: 8 }, () => usual[random.below(usual.length)]);
    if (row % 6 === 0) words[random.below(8)] = signs[random.below(signs.length)];
    return { message: words.join(gap), spam: row % 6 === 0 ? 'yes' : 'no' };
  });
}
