import { availableParallelism, cpus, totalmem, type } from 'node:os';

export function machine(): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `Measured on ${cpus()[0].model}, ${availableParallelism()} cores, ${memory} GB, ${type()}, Node ${process.versions.node}.`;
}
