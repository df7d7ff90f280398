// Times the built library on one row at a time, once its model is loaded, and prints the median in milliseconds.
import library from '../../dist/index.js';

const ROWS = 1000;
const WARM_UP_PASSES = 2;

const [modelPath, table] = process.argv.slice(2);
const model = await library.loadModel(modelPath);
const rows = (await library.predict(model, table)).rows.slice(0, ROWS).map((row) => {
  const cells = model.columns.map(({ name }) => [name, row[name]]);
  return Object.fromEntries(cells);
});
let times = [];
for (let pass = 0; pass <= WARM_UP_PASSES; pass++) {
  times = [];
  for (const row of rows) {
    const start = performance.now();
    await library.predict(model, [row]);
    times.push(performance.now() - start);
  }
}
console.log(times.sort((a, b) => a - b)[times.length >> 1]);
