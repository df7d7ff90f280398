// What a person does in the editor. Each returns the moments that they wait for, in ms from their key or click.
import { setTimeout as pause } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import type { Workbench } from '../../test/support/workbench';

/** Playwright's own waiting looks only twice a second after the first few tries. */
const LOOK_EVERY_MS = 40;
const GIVE_UP_MS = 30 * 60_000;
const FRAMES = 180;

async function shownAfter(start: number, target: Locator): Promise<number> {
  while (!(await target.isVisible().catch(() => false))) {
    if (Date.now() - start > GIVE_UP_MS) throw new Error(`Gave up waiting for ${target.toString()}.`);
    await pause(LOOK_EVERY_MS);
  }
  return Date.now() - start;
}

async function start(window: Workbench, file: string): Promise<number> {
  await window.command('View: Close All Editors');
  await window.rightClick(await window.file(file), 'Balance & Evaluate');
  await window.asked('Which column');
  await window.page.keyboard.press('Enter');
  return Date.now();
}

export async function evaluate(window: Workbench, file: string): Promise<{ first: number; finished: number }> {
  const entered = await start(window, file);
  const first = await shownAfter(entered, window.report.locator('.headline', { hasText: 'caught' }));
  return { first, finished: await shownAfter(entered, window.finishedReport) };
}

/** Cancels once the methods are running, and waits until the threads have ended. */
export async function cancel(window: Workbench, file: string): Promise<number> {
  await shownAfter(await start(window, file), window.report.locator('.headline'));
  await window.report.getByRole('button', { name: 'Cancel' }).click();
  return shownAfter(Date.now(), window.page.locator('.statusbar', { hasNotText: 'EvenKeel' }));
}

export async function reopen(window: Workbench): Promise<number> {
  await window.command('View: Close All Editors');
  await (await window.runs()).nth(1).click();
  return shownAfter(Date.now(), window.finishedReport);
}

export async function study(window: Workbench, folder: string): Promise<number> {
  await window.command('View: Close All Editors');
  await window.rightClick(await window.file(folder), 'Run a Study…');
  await window.accept('Study of');
  return shownAfter(Date.now(), window.finishedReport);
}

/** Moves the slider on every frame. @returns Frames per second. */
export async function dragThreshold({ report }: Workbench): Promise<number> {
  await report.getByRole('tab', { name: 'Threshold' }).click();
  return report.getByRole('slider').evaluate(async (slider: HTMLInputElement, frames) => {
    const begun = await new Promise(requestAnimationFrame);
    let now = begun;
    for (let frame = 1; frame <= frames; frame++) {
      slider.valueAsNumber = frame % Number(slider.max);
      slider.dispatchEvent(new Event('input', { bubbles: true }));
      now = await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (now - begun);
  }, FRAMES);
}

/** VS Code's own figure, which includes loading the code. */
export async function activation(window: Workbench): Promise<number> {
  await window.command('Developer: Show Running Extensions');
  const row = window.page.locator('.runtime-extensions-editor .extension', { hasText: 'EvenKeel: Balance' });
  return Number(/\d+/.exec(await row.locator('.activation-time').innerText())?.[0]);
}
