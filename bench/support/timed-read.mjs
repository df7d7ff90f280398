// Times the built library's reading of a table, hash included. No job only reads, so this one stops at a missing target.
import library from '../../dist/index.js';

async function read() {
  const start = performance.now();
  const error = await library.train(process.argv[2], { target: 'no such column', threads: 2 }).catch((fault) => fault);
  if (error.diagnostic?.code !== 'no-such-column') throw error;
  return (performance.now() - start) / 1000;
}

console.log(JSON.stringify({ seconds: await read(), warmSeconds: Math.min(await read(), await read()) }));
