import { readFileSync } from 'node:fs';

/** Large libraries that most runs never call. Even unused, they would be a quarter of each bundle's loading time. */
const DEFERRED = /^(?:@stdlib\/|chardet$)/;

const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const outputOf = (name) => `libraries/${name.replace('@stdlib/', '')}`;

/** Entry points that build each of them into a file of its own. */
export const deferredLibraries = Object.keys(devDependencies)
  .filter((name) => DEFERRED.test(name))
  .map((name) => ({ in: name, out: outputOf(name) }));

/** Loads those files on first use. A library that is imported statically must be a single function. */
export const loadOnFirstUse = {
  name: 'load-on-first-use',
  setup(build) {
    build.onResolve({ filter: DEFERRED }, ({ path, kind }) => {
      const file = `./${outputOf(path)}.js`;
      return kind === 'dynamic-import' ? { path: file, external: true } : { path: file, namespace: 'deferred' };
    });
    build.onResolve({ filter: /./, namespace: 'deferred' }, ({ path }) => ({ path, external: true }));
    build.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => ({
      contents: `let loaded; export default (...args) => (loaded ??= require('${path}'))(...args);`,
    }));
  },
};
