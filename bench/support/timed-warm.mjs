// Times a job of the built library in a process that has run it before, as the editor's has.
import library from '../../dist/index.js';

/** A short job is repeated, since one run of it neither warms the engine nor gives a steady time. */
const RUNS = { least: 2, most: 6 };
const ENOUGH_MS = 4000;

const [job, args] = JSON.parse(process.argv[2]);
const seconds = [];
while (seconds.length < RUNS.least || (seconds.length < RUNS.most && performance.now() < ENOUGH_MS)) {
  const start = performance.now();
  await library[job](...args);
  seconds.push((performance.now() - start) / 1000);
}
const later = seconds.slice(seconds.length >> 1).sort((a, b) => a - b);
console.log(later[later.length >> 1]);
