// The page's HTML, in the editor and as an exported file.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { View } from '../../protocol/page';
import { checkTitle } from '../../protocol/report/check-tables';
import type { ModelCheck } from '../../protocol/report/model-check';
import type { Report, Study } from '../../protocol/report/report';
import { shareableCheck, shareableReport, shareableStudy } from './shareable';

/** The editor's page, which draws the views that are posted to it. The addresses are those of dist/webview.js and .css. */
export function webviewHtml(assets: { scriptUri: string; styleUri: string; cspSource: string }): string {
  const nonce = crypto.randomUUID();
  return shell(
    'EvenKeel',
    { script: `'nonce-${nonce}'`, style: assets.cspSource },
    `<link rel="stylesheet" href="${escapeHtml(assets.styleUri)}">`,
    `<script nonce="${nonce}" src="${escapeHtml(assets.scriptUri)}"></script>`,
  );
}

/** One self-contained page that works offline, drawn by the same code as the editor's. */
export function renderHtml(document: Report | Study): Promise<string> {
  return document.format === 'evenkeel-report'
    ? exportedPage(document.title ?? document.source.name, { kind: 'report', report: shareableReport(document) })
    : exportedPage(document.title ?? 'Study', { kind: 'study', study: shareableStudy(document) });
}

export function checkHtml(check: ModelCheck): Promise<string> {
  return exportedPage(checkTitle(check), { kind: 'check', check: shareableCheck(check) });
}

export function summaryHtml(report: Report): Promise<string> {
  return exportedPage(report.title ?? report.source.name, { kind: 'summary', report: shareableReport(report) });
}

export function comparisonHtml([a, b]: [Report, Report]): Promise<string> {
  return exportedPage('Two runs compared', { kind: 'comparison', reports: [shareableReport(a), shareableReport(b)] });
}

async function exportedPage(title: string, view: View): Promise<string> {
  // These are safe to inline, because esbuild escapes any closing script or style tag in them.
  const [script, style] = await Promise.all(
    ['webview.js', 'webview.css'].map((name) => readFile(join(__dirname, name), 'utf8')),
  );
  const data = JSON.stringify(view).replaceAll('<', '\\u003c');
  return shell(
    `${title} · EvenKeel`,
    { script: hashSource(script), style: hashSource(style) },
    `<style>${style}</style>`,
    `<script type="application/json" id="view">${data}</script>\n<script>${script}</script>`,
  );
}

/**
 * Builds a page with a strict content security policy. It allows `data:` images, which saving a chart as PNG needs.
 * @param allow The only sources from which scripts and styles may load.
 */
function shell(title: string, allow: { script: string; style: string }, head: string, body: string): string {
  // The UI toolkit adds an empty style element to test for :focus-visible, so the policy must allow one.
  const style = `${allow.style} ${hashSource('')}`;
  const policy = `default-src 'none'; script-src ${allow.script}; style-src ${style}; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${escapeHtml(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
${head}
</head>
<body>
${body}
</body>
</html>
`;
}

const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const hashSource = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
