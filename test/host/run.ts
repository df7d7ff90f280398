import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Mocha from 'mocha';

/** VS Code calls this inside the extension host. */
export async function run(): Promise<void> {
  const mocha = new Mocha({ timeout: 180_000, color: false });
  mocha.suite.emit('pre-require', globalThis, 'suite', mocha);
  await import('./suite');
  const { passes, failures } = await new Promise<Mocha.Stats>((ended) => {
    const runner = mocha.run(() => ended(runner.stats!));
  });
  writeFileSync(join(__dirname, 'host.json'), JSON.stringify({ passed: passes, failed: failures }));
  if (failures > 0 || passes === 0) throw new Error(`${failures} of ${passes + failures} host tests failed.`);
}
