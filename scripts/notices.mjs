import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PREFACE = `EvenKeel's bundles contain the packages below, each under its own licence.
The sample data is credited in samples/README.md.`;

/** The licence of every package that the given bundler inputs come from. */
export function thirdPartyNotices(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const packagesByLicence = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    const text = files.map((file) => readFileSync(join(folder, file), 'utf8').trim()).join('\n\n');
    const licence = text || `Licensed under ${license}.`;
    packagesByLicence.set(licence, [...(packagesByLicence.get(licence) ?? []), `${name} ${version}`]);
  }
  const sections = [...packagesByLicence].map(([licence, names]) => `${names.join('\n')}\n\n${licence}`);
  return `${[PREFACE, ...sections].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
