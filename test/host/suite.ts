import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { headline } from '../../src/protocol/report/headline';
import { bankTable } from '../support/tables';
import { configure, inWorkspace, reportTabs, saved, until, withDefaults, write } from './helpers';

const extension = vscode.extensions.getExtension('evenkeel.evenkeel')!;
const { executeCommand } = vscode.commands;

describe('EvenKeel in the extension host', () => {
  beforeEach(() => configure('methods', ['tree', 'logistic']));
  afterEach(() => executeCommand('workbench.action.closeAllEditors'));

  it('is not activated until it is used', () => {
    assert.equal(extension.isActive, false);
  });

  it('registers every command that it declares', async () => {
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    for (const { command } of extension.packageJSON.contributes.commands)
      assert.ok(registered.includes(command), command);
  });

  it('evaluates a file, opens its report, and saves nothing among the user’s files', async () => {
    const { file, document } = await saved('evaluate', write('bank.csv', bankTable(400)));
    assert.equal(document.status, 'complete');
    assert.deepEqual([document.dataset.rows, document.dataset.positives, document.dataset.target], [400, 40, 'y']);
    assert.deepEqual(
      document.methods.map(({ id, status }) => `${id} ${status}`),
      ['tree done', 'logistic done'],
    );
    assert.ok(document.methods.some(({ importance }) => importance?.[0].name === 'duration'));
    assert.deepEqual(
      reportTabs().map(({ label }) => label),
      ['bank.csv report'],
    );
    assert.ok(!file.startsWith(inWorkspace('.').fsPath));
  });

  it('gives the same figures on one thread as on all', async () => {
    const uri = write('threads.csv', bankTable(400));
    const figures = async () => (await saved('evaluate', uri)).document.methods.map(({ metrics }) => metrics);
    const onAll = await figures();
    await configure('threads', 1);
    assert.deepEqual(await figures(), onAll);
    await configure('threads', undefined);
  });

  it('evaluates unsaved edits, and leaves the file as it is', async () => {
    const uri = write('edited.csv', bankTable(400));
    const editor = await vscode.window.showTextDocument(uri);
    await editor.edit((edit) => edit.delete(new vscode.Range(1, 0, 101, 0)));
    const { document } = await saved('evaluate');
    assert.deepEqual([document.dataset.rows, document.source.unsaved], [300, true]);
    assert.equal(readFileSync(uri.fsPath, 'utf8'), bankTable(400));
    await editor.document.save();
  });

  it('reads every character of a long unsaved text', async () => {
    await configure('methods', ['naive-bayes']);
    const content = bankTable(100_000).replaceAll('"yes"', '"sí 🙂"').replaceAll('\n', '\r\n').trimEnd();
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content }));
    const { document } = await saved('evaluate');
    assert.equal(document.source.sha256, createHash('sha256').update(content).digest('hex'));
    await executeCommand('workbench.action.closeActiveEditor');
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
  });

  it('evaluates an untitled document, and reruns it', async () => {
    const untitled = await vscode.workspace.openTextDocument({ content: bankTable(200) });
    await vscode.window.showTextDocument(untitled);
    const first = await saved('evaluate');
    assert.deepEqual([first.document.dataset.rows, first.document.source.path], [200, undefined]);
    const second = await saved('rerun');
    assert.notEqual(second.file, first.file);
    assert.deepEqual(second.document.methods[0].metrics, first.document.methods[0].metrics);
    await vscode.window.showTextDocument(untitled);
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
  });

  it('jumps to the line of a ragged row, and leaves no report', async () => {
    const lines = bankTable(200).split('\n');
    lines[149] += ';"extra";"cells"';
    assert.equal(await withDefaults('evaluate', write('ragged.csv', lines.join('\n'))), undefined);
    await until(() => vscode.window.activeTextEditor?.selection.active.line === 149);
    assert.equal(basename(vscode.window.activeTextEditor!.document.fileName), 'ragged.csv');
    assert.deepEqual(reportTabs(), []);
  });

  it('studies a folder, listing a bad file with its reason', async () => {
    mkdirSync(inWorkspace('sets').fsPath);
    write('sets/a.csv', bankTable(200, { seed: 2 }));
    write('sets/b.csv', bankTable(200, { seed: 3 }));
    write('sets/empty.csv', '');
    const { document } = await saved('study', inWorkspace('sets'));
    assert.deepEqual(
      document.sets.map(({ report }) => report?.dataset.rows),
      [200, 200, undefined],
    );
    assert.match(document.sets[2].error, /empty/);
  });

  it('copies a command that reproduces the run as it is pasted', async () => {
    const { document } = await saved('evaluate', write("it's here.csv", bankTable(200)));
    await executeCommand('evenkeel.copyCommand');
    const shell = process.platform === 'win32' ? 'powershell' : undefined;
    const printed = execSync(await vscode.env.clipboard.readText(), { shell, encoding: 'utf8' });
    assert.ok(printed.includes(headline(document)[0]), printed);
  });

  it('starts one run for a double click', async () => {
    await saved('evaluate', write('twice.csv', bankTable(200)));
    const [first, second] = await Promise.all([executeCommand('evenkeel.rerun'), executeCommand('evenkeel.rerun')]);
    assert.equal(first, second);
    assert.equal(reportTabs().length, 2);
  });

  it('finds the data of a report that was moved together with it', async () => {
    const { document } = await saved('evaluate', write('moved.csv', bankTable(200)));
    const source = { ...document.source, path: inWorkspace('gone/moved.csv').fsPath };
    await executeCommand('workbench.action.closeAllEditors');
    await executeCommand('vscode.open', write('moved.evenkeel.json', JSON.stringify({ ...document, source })));
    await until(() => reportTabs().length === 1);
    assert.equal((await saved('rerun')).document.source.path, inWorkspace('moved.csv').fsPath);
    assert.deepEqual(
      readdirSync(inWorkspace('.').fsPath).filter((name) => name.endsWith('.tmp')),
      [],
    );
  });
});
