import { createHash } from 'node:crypto';

/** Repeatable, and even from 0 to 1. */
const noise = (...key: unknown[]) => createHash('sha256').update(key.join()).digest().readUInt16BE() / 65536;

function csv(header: string[], rows: number, row: (i: number) => unknown[]) {
  const quote = (cell: unknown) => `"${String(cell).replaceAll('"', '""')}"`;
  return [header, ...Array.from({ length: rows }, (_, i) => row(i))].map((cells) => cells.map(quote).join()).join('\n');
}

/** 400 rows, of which 50 are faults that run hotter, with overlap. */
export function rareTable(seed: number) {
  return csv(['id', 'heat', 'load', 'shift', 'fault'], 400, (i) => {
    const fault = i % 8 === 0;
    const heat = noise(seed, i, 'a') + noise(seed, i, 'b') + (fault ? 0.6 : 0);
    const load = i % 40 === 1 ? '' : noise(seed, i, 'c').toFixed(3);
    return [`R-${1000 + i}`, heat.toFixed(3), load, Math.floor(4 * noise(seed, i, 'd')), fault ? 'yes' : 'no'];
  });
}

export function threeClassTable() {
  return csv(['size', 'weight', 'kind'], 240, (i) => {
    const kind = i % 8 === 0 ? 2 : i % 2;
    const [size, weight] = [kind + 1.8 * noise(i, 'a'), noise(i, 'b')];
    return [size.toFixed(3), weight.toFixed(3), ['ash', 'birch', 'cedar'][kind]];
  });
}

export const hostile = {
  column: '<img src=x onerror="document.title=1">',
  category: '</script><script>document.title=2</script>',
  label: '<b>yes</b><!--',
};

export function hostileTable() {
  return csv([hostile.column, '__proto__', 'class'], 160, (i) => {
    const rare = i % 5 === 0;
    const value = noise(i, 'a') + (rare ? 0.4 : 0);
    return [value.toFixed(3), noise(i, 'b') < 0.5 ? hostile.category : 'constructor', rare ? hostile.label : 'red'];
  });
}
