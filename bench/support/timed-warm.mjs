// Times a job of the built library in a process that has run it before, as the editor's has.
import library from '../../dist/index.js';

const WARM_UPS = 2;
const RUNS = 3;

const [job, args] = JSON.parse(process.argv[2]);
const seconds = [];
for (let run = 0; run < WARM_UPS + RUNS; run++) {
  const start = performance.now();
  await library[job](...args);
  seconds.push((performance.now() - start) / 1000);
}
console.log(seconds.slice(WARM_UPS).sort((a, b) => a - b)[RUNS >> 1]);
