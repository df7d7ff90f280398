import type { Command } from 'commander';
import { word } from '../diagnostics/diagnostic';
import type { Option } from '../engine/hyperparameters';
import type { Method } from '../engine/methods/method';
import { methods } from '../engine/methods/registry';
import { samplers } from '../engine/sampling/registry';
import { print, sentences } from './terminal';

export function addMethods(program: Command): void {
  program
    .command('methods')
    .description('list the methods and samplers, with the options that --set takes')
    .action(() => {
      const samplersTitle = 'SAMPLERS, for "balance" or before a method, as in smote+random-forest';
      print(['METHODS', ...methods.map(describe), samplersTitle, ...samplers.map(describe)]);
    });
}

function describe({ id, name, description, options }: Pick<Method, 'id' | 'name' | 'description' | 'options'>): string {
  const lines = Object.entries<Option<unknown>>(options).map(
    ([key, option]) => `  ${id}.${key}=${String(option.default)}  ${option.help} Accepts ${word(option.accepts)}.`,
  );
  return sentences([`${id}: ${name}. ${description}`, ...lines]);
}
