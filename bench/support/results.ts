import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Save } from './command';
import { machine } from './machine';
import { code, replaceMarked } from './markdown';

const root = join(__dirname, '../..');

/** The header says where the figures came from, because the files can be measured at different times. */
export function writeResult(name: string, command: string, markdown: string): void {
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const guide = '[Benchmarks](../../docs/benchmarks.md) explains the figures.';
  const header = `Written by ${code(command)} for EvenKeel ${version}. ${machine()} ${guide}`;
  writeFileSync(join(root, 'bench', 'results', `${name}.md`), `${header}\n\n${markdown}\n`);
}

/** Each section has a file of its own, so that it can be measured again without the others. */
export function toResults(prefix: string, script: string): Save {
  return (id, markdown) => writeResult(`${prefix}-${id}`, `npm run ${script} -- DATA --sections ${id}`, markdown);
}

/** A page that discusses its tables one by one keeps them in place. */
export function toPage(page: string): Save {
  const path = join(root, page);
  return (id, markdown) => {
    const updated = replaceMarked(readFileSync(path, 'utf8'), id, markdown);
    writeFileSync(path, replaceMarked(updated, 'machine', machine()));
  };
}
