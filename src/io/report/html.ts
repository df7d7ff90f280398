// The page's HTML, in the editor and as an exported file.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Report, Study } from '../../protocol/report/report';
import type { EvaluateOptions } from '../../protocol/run-options';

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
export async function renderHtml(document: Report | Study): Promise<string> {
  // These are safe to inline, because esbuild escapes any closing script or style tag in them.
  const [script, style] = await Promise.all(
    ['webview.js', 'webview.css'].map((name) => readFile(join(__dirname, name), 'utf8')),
  );
  const isReport = document.format === 'evenkeel-report';
  const view = isReport
    ? { kind: 'report', report: shareableReport(document) }
    : { kind: 'study', study: shareableStudy(document) };
  const data = JSON.stringify(view).replaceAll('<', '\\u003c');
  return shell(
    `${document.title ?? (isReport ? document.source.name : 'Study')} · EvenKeel`,
    { script: hashSource(script), style: hashSource(style) },
    `<style>${style}</style>`,
    `<script type="application/json" id="view">${data}</script>\n<script>${script}</script>`,
  );
}

/** An exported page is meant to be shared, so it keeps file names but not the user's folders. */
function shareableReport(report: Report): Report {
  return {
    ...report,
    source: { ...report.source, path: undefined },
    testSource: report.testSource && { ...report.testSource, path: undefined },
    options: shareableOptions(report.options),
  };
}

export function shareableStudy(study: Study): Study {
  const sets = study.sets.map(({ name, path, report, error }) => ({
    // A set is named by its full path when nothing shorter is unique, and then its name must be cut too.
    name: name === path ? basename(path) : name,
    path: basename(path),
    report: report && shareableReport(report),
    error: error && withoutFolders(error, [path, study.options.test]),
  }));
  return { ...study, options: shareableOptions(study.options), sets };
}

function shareableOptions(options: EvaluateOptions): EvaluateOptions {
  return { ...options, test: options.test && basename(options.test) };
}

function withoutFolders(message: string, paths: (string | undefined)[]): string {
  let text = message;
  for (const path of paths) if (path) text = text.replaceAll(path, () => basename(path));
  return text;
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
