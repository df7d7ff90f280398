// A second extension, which shares the host's thread with EvenKeel and records how long that thread is held.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';

const TICK_MS = 5;
const WORTH_RECORDING_MS = 10;

export function activate(): void {
  const record = join(__dirname, 'stalls.txt');
  appendFileSync(record, '');
  let last = Date.now();
  setInterval(() => {
    const now = Date.now();
    const stall = now - last - TICK_MS;
    if (stall >= WORTH_RECORDING_MS) appendFileSync(record, `${last} ${stall}\n`);
    last = Date.now();
  }, TICK_MS);
}
