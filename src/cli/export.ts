import type { Command } from 'commander';
import { exportOnnx } from '../jobs/export';
import { print, sentences } from './terminal';

export function addExport(program: Command): void {
  program
    .command('export')
    .description('save a model as ONNX, for Python, Java, C# or a browser')
    .argument('<model>', 'a model file')
    .requiredOption('--onnx <file>', 'the file to write')
    .option('--force', 'replace an output file that exists')
    .action(async (model: string, { onnx: out, force }: { onnx: string; force?: boolean }) => {
      await exportOnnx(model, { out, force });
      print([sentences([`Saved ${out}.`])]);
    });
}
