import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const PACKAGES = [
  'python=3.12',
  'scikit-learn=1.8.0',
  'imbalanced-learn=0.14.1',
  'lightgbm=4.7.0',
  'catboost=1.2.10',
  'pandas=3.0',
  'pyarrow',
  'openpyxl',
  'onnxruntime',
];

/** A folder for what is slow to make and does not belong in the project. */
export function cacheFolder(name: string): string {
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'evenkeel', 'bench', name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

function python(): string {
  if (process.env.EVENKEEL_PYTHON) return process.env.EVENKEEL_PYTHON;
  const prefix = join(cacheFolder(''), 'peers');
  const program = join(prefix, 'bin', 'python');
  if (existsSync(program)) return program;
  console.error(`Installing the peers in ${prefix}`);
  try {
    const create = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...PACKAGES];
    execFileSync('micromamba', create, { stdio: ['ignore', process.stderr, process.stderr] });
  } catch (cause) {
    const remedy = `Install micromamba, or set EVENKEEL_PYTHON to a Python that has ${PACKAGES.slice(1).join(', ')}.`;
    throw new Error(`The peers could not be installed. ${remedy}`, { cause });
  }
  return program;
}

/** Runs one of the scripts in bench/peers and returns what it prints. */
export function runPython(script: string, ...args: string[]): string {
  return execFileSync(python(), ['-B', join(__dirname, '../peers', script), ...args], { encoding: 'utf8' });
}
