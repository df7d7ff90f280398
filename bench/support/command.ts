import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { machine } from './machine';
import { replaceMarked } from './markdown';

export interface Run {
  /** The folder that holds keel/, uci/, wild/ and folds/. */
  readonly data: string;
  readonly reusePeers: boolean;
  /** A stored result from a busy machine is measured again if it takes fewer seconds than this. */
  readonly retryUnder: number;
  /** Those of `names` that pass the filter on the command line. */
  sets(names: readonly string[]): string[];
  methods(names: readonly string[]): string[];
}

/** Measures something and returns it as Markdown, or nothing if the filters leave nothing to measure. */
export type Section = (run: Run) => string | Promise<string>;

interface Flags {
  sets?: string[];
  methods?: string[];
  sections?: string[];
  reusePeers?: boolean;
  retryUnder?: number;
  write?: boolean;
}

const list = (text: string): string[] => text.split(',');
const keeping = (wanted?: string[]) => (names: readonly string[]) =>
  names.filter((name) => wanted?.includes(name) ?? true);

/** Runs a benchmark's sections. Each is printed, and written to `page`, as soon as it is measured. */
export async function runBenchmark(page: string, sections: Record<string, Section>): Promise<void> {
  const ids = Object.keys(sections);
  const command = new Command()
    .argument('<data>', 'the folder that holds keel/, uci/, wild/ and folds/')
    .option('--sets <names>', 'only these tables', list)
    .option('--methods <ids>', 'only these methods', list)
    .option('--sections <ids>', `only these of: ${ids.join(', ')}`, list)
    .option('--reuse-peers', 'take stored peer results where there are any')
    .option('--retry-under <seconds>', 'but repeat those this short that a busy machine disturbed', Number)
    .option('--write', `replace the tables in ${page}`)
    .parse();
  const flags = command.opts<Flags>();
  const unknown = flags.sections?.find((id) => !ids.includes(id));
  if (unknown) command.error(`There is no section "${unknown}". Choose from: ${ids.join(', ')}.`);
  if (flags.write && (flags.sets ?? flags.methods)) {
    command.error('The docs hold whole tables: use --write without --sets and --methods.');
  }
  const run: Run = {
    data: resolve(process.env.INIT_CWD ?? '.', command.args[0]),
    reusePeers: flags.reusePeers ?? false,
    retryUnder: flags.retryUnder ?? 0,
    sets: keeping(flags.sets),
    methods: keeping(flags.methods),
  };
  const path = join(__dirname, '../..', page);
  for (const [id, section] of Object.entries<Section>({ ...sections, machine })) {
    if (id !== 'machine' && flags.sections?.includes(id) === false) continue;
    const markdown = await section(run);
    if (markdown) console.log(`## ${id}\n\n${markdown}\n`);
    if (flags.write) writeFileSync(path, replaceMarked(readFileSync(path, 'utf8'), id, markdown));
  }
}
