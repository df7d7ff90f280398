// `npm start [-- FILE] [OPTIONS]`: evaluates FILE, or the sample.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

const given = process.argv.slice(2);
const namesFile = given.length > 0 && !given[0].startsWith('-');
const args = namesFile ? given : [resolve('samples/machine-failures.csv'), ...given];

// npm runs scripts in the project's root, but the user's paths are relative to where they typed the command.
const { status } = spawnSync(process.execPath, [resolve('dist/cli.js'), 'evaluate', ...args], {
  cwd: process.env.INIT_CWD,
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
