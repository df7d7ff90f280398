import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { deferredLibraries, loadOnFirstUse } from './deferred.mjs';
import { thirdPartyNotices } from './notices.mjs';

const sourcemap = process.argv.includes('--sourcemap');
const common = { bundle: true, outdir: 'dist', logLevel: 'warning', metafile: true, sourcemap };
const forNode = { ...common, platform: 'node', target: 'node20' };

const results = await Promise.all([
  build({
    ...forNode,
    plugins: [loadOnFirstUse],
    // Every thread parses its bundle as it starts. Names are kept, so that stack traces can still be read.
    minifyWhitespace: !sourcemap,
    minifySyntax: !sourcemap,
    external: ['vscode'],
    entryPoints: {
      extension: 'src/extension/main.ts',
      'extension-engine': 'src/extension/engine-process/main.ts',
      cli: 'src/cli/main.ts',
      index: 'src/index.ts',
      worker: 'src/runtime/worker.ts',
    },
  }),
  build({ ...forNode, minify: true, entryPoints: deferredLibraries }),
  build({ ...common, target: 'es2022', minify: true, entryPoints: { webview: 'webview/main.ts' } }),
]);

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('THIRD-PARTY-NOTICES.txt', thirdPartyNotices(inputs));
