import { existsSync } from 'node:fs';
import { build } from 'esbuild';

const common = { bundle: true, outdir: 'dist', logLevel: 'warning' };
const present = (entries) => Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path)));

await Promise.all([
  build({
    ...common,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    entryPoints: present({
      extension: 'src/extension/main.ts',
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      worker: 'src/jobs/worker.ts',
    }),
  }),
  build({ ...common, target: 'es2022', minify: true, entryPoints: present({ webview: 'webview/main.ts' }) }),
]);
