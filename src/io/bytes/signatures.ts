import type { BinaryKind } from '../../diagnostics/messages/files';

const SIGNATURES: Record<BinaryKind, string> = {
  zip: 'PK\x03\x04',
  xls: '\xd0\xcf\x11\xe0',
  gzip: '\x1f\x8b',
  parquet: 'PAR1\x15',
  pdf: '%PDF-',
};

/** What a binary file is, by its first bytes. */
export function binaryKindOf(head: Buffer): BinaryKind | undefined {
  const start = head.toString('latin1', 0, 8);
  return (Object.keys(SIGNATURES) as BinaryKind[]).find((kind) => start.startsWith(SIGNATURES[kind]));
}
