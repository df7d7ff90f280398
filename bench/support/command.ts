import { resolve } from 'node:path';
import { Command } from 'commander';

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

export type Save = (id: string, markdown: string) => void;

interface Flags {
  sets?: string[];
  methods?: string[];
  sections?: string[];
  reusePeers?: boolean;
  retryUnder?: number;
}

const list = (text: string): string[] => text.split(',');
const keeping = (wanted?: string[]) => (names: readonly string[]) =>
  names.filter((name) => wanted?.includes(name) ?? true);

/** Runs a benchmark's sections. Each is printed and saved as soon as it is measured. */
export async function runBenchmark(save: Save, sections: Record<string, Section>): Promise<void> {
  const ids = Object.keys(sections);
  const command = new Command()
    .argument('<data>', 'the folder that holds keel/, uci/, wild/ and folds/')
    .option('--sets <names>', 'only these tables; prints without saving', list)
    .option('--methods <ids>', 'only these methods; prints without saving', list)
    .option('--sections <ids>', `only these of: ${ids.join(', ')}`, list)
    .option('--reuse-peers', 'take stored peer results where there are any')
    .option('--retry-under <seconds>', 'but repeat those this short that a busy machine disturbed', Number)
    .parse();
  const flags = command.opts<Flags>();
  const unknown = flags.sections?.find((id) => !ids.includes(id));
  if (unknown) command.error(`There is no section "${unknown}". Choose from: ${ids.join(', ')}.`);
  const run: Run = {
    data: resolve(process.env.INIT_CWD ?? '.', command.args[0]),
    reusePeers: flags.reusePeers ?? false,
    retryUnder: flags.retryUnder ?? 0,
    sets: keeping(flags.sets),
    methods: keeping(flags.methods),
  };
  for (const id of keeping(flags.sections)(ids)) {
    const markdown = await sections[id](run);
    if (!markdown) continue;
    console.log(`## ${id}\n\n${markdown}\n`);
    // A filtered run measures part of a table, which must not replace the whole.
    if (!flags.sets && !flags.methods) save(id, markdown);
  }
}
