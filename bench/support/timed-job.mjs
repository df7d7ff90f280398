// Times one job of the built library. Plain JavaScript, because worker threads would inherit a TypeScript loader.
import library from '../../dist/index.js';

const [job, args] = JSON.parse(process.argv[2]);
const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
const result = await library[job](...args);
const seconds = (performance.now() - start) / 1000;
const { user, system } = process.cpuUsage(cpuAtStart);
const cpuSeconds = (user + system) / 1e6;
const peakBytes = process.resourceUsage().maxRSS * 1024;
// A model is not passed back: it would swell the parent, and a child's peak starts from its parent's size.
console.log(
  JSON.stringify({
    seconds,
    cpuSeconds,
    peakBytes,
    result: ['train', 'exportOnnx'].includes(job) ? undefined : result,
  }),
);
