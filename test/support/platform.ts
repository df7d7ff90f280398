import { onTestFinished } from 'vitest';

/** Makes `process.platform` name another system until the test ends. */
export function pretendPlatform(value: NodeJS.Platform): void {
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }));
}
