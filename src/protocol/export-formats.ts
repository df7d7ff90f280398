export type ExportFormat = 'json' | 'html' | 'markdown' | 'csv' | 'latex';

export const exportFormats: Record<ExportFormat, { name: string; description: string; studyOnly?: true }> = {
  html: { name: 'HTML page', description: 'One file that opens in any browser' },
  markdown: { name: 'Markdown', description: 'The findings and the table' },
  csv: { name: 'CSV', description: 'The table, for a spreadsheet', studyOnly: true },
  latex: { name: 'LaTeX', description: 'The table, for a paper', studyOnly: true },
  json: { name: 'JSON', description: 'The report file, which EvenKeel reopens' },
};

export const formatsFor = (kind: 'report' | 'study'): ExportFormat[] =>
  (Object.keys(exportFormats) as ExportFormat[]).filter((id) => kind === 'study' || !exportFormats[id].studyOnly);
