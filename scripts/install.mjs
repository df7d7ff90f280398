// Installs the dependencies unless those in place are the lockfile's, so that a fresh clone needs no first step.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {});

const installed = packagesIn('node_modules/.package-lock.json');
const missing = Object.entries(packagesIn('package-lock.json')).some(
  ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
);
if (missing) execSync('npm ci --include=dev --ignore-scripts', { stdio: ['ignore', process.stderr, process.stderr] });
