import { readFileSync } from 'node:fs';

/** Large libraries that most runs or most threads never call. Even unused, they would be a third of each bundle's loading time. */
const DEFERRED =
  /^(?:@stdlib\/|chardet$|iconv-lite$|ml-matrix$|fflate$|onnx-proto$|hyparquet|(?:read|write)-excel-file)/;
/** The modules that are used of packages that have no main one, or more than that. */
const MODULES = {
  hyparquet: ['hyparquet', 'hyparquet/src/column.js', 'hyparquet/src/convert.js'],
  'read-excel-file': ['read-excel-file/universal'],
  'write-excel-file': ['write-excel-file/node'],
};

const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const outputOf = (name) => `libraries/${name.replace('@stdlib/', '').replace(/\W/g, '-')}`;

/** Entry points that build each of them into a file of its own. */
export const deferredLibraries = Object.keys(devDependencies)
  .filter((name) => DEFERRED.test(name))
  .flatMap((name) => MODULES[name] ?? name)
  .map((name) => ({ in: name, out: outputOf(name) }));

/** Stands in for each of them with getters, which load its file when one of its exports is first used. */
export const loadOnFirstUse = {
  name: 'load-on-first-use',
  setup(build) {
    build.onResolve({ filter: /./, namespace: 'deferred' }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: DEFERRED }, ({ path }) => ({ path, namespace: 'deferred' }));
    build.onLoad({ filter: /./, namespace: 'deferred' }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => /^[a-z]\w*$/i.test(name));
      const getters = names.map(
        (name) => `get ${name}() { return load().${name}${name === 'default' ? ' ?? load()' : ''}; }`,
      );
      const load = `let loaded; const load = () => (loaded ??= require('./${outputOf(path)}.js'));`;
      return { contents: `${load} module.exports = { __esModule: true, ${getters.join(', ')} };` };
    });
  },
};
