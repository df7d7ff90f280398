import { expect as baseExpect, type FrameLocator, type Locator, type Page } from '@playwright/test';

const PATIENCE = { timeout: 90_000 };
/** For one attempt of a step that is retried as a whole. */
const BRIEFLY = { timeout: 3_000 };
const expect = baseExpect.configure(PATIENCE);

/** One VS Code window, driven as a person drives it. Each step waits for a state, never for a time. */
export class Workbench {
  constructor(readonly page: Page) {}

  /** The page of the report that is showing. */
  get report(): FrameLocator {
    return this.page.locator('iframe.webview.ready:visible').last().contentFrame().frameLocator('#active-frame');
  }

  get finishedReport(): Locator {
    return this.report.locator('main:has(.headline):not(:has(progress))');
  }

  get quickInput(): Locator {
    return this.page.locator('.quick-input-widget');
  }

  get choices(): Locator {
    return this.quickInput.locator('.quick-input-list .monaco-list-row');
  }

  get notifications(): Locator {
    return this.page.locator('.notifications-toasts .notification-list-item');
  }

  get tabs(): Locator {
    return this.page.locator('.tabs-container').getByRole('tab');
  }

  async ready(): Promise<void> {
    await this.sideBarTab('EvenKeel').waitFor();
  }

  async reload(): Promise<void> {
    // Unlike the browser's reload, this waits until the open tabs are stored.
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.ready();
  }

  /** VS Code starts a workspace that is new to it with no folders, and its Explorer can miss their arrival. */
  async foldersShown(): Promise<void> {
    const folder = this.page.locator('.explorer-folders-view').getByRole('treeitem').first();
    await folder.waitFor({ timeout: 15_000 }).catch(() => this.reload());
    await folder.waitFor();
  }

  /** Right-click, Balance & Evaluate, Enter, and wait for the finished report. */
  async evaluate(file: string): Promise<void> {
    await this.rightClick(await this.file(file), 'Balance & Evaluate');
    await this.accept('Which column');
    await this.finished();
  }

  /** Waits until the report that is showing has its results and nothing is running. */
  async finished(): Promise<void> {
    await this.finishedReport.waitFor();
    await expect(this.page.locator('.statusbar')).not.toContainText('EvenKeel');
  }

  async notified(text: string): Promise<void> {
    await this.notifications.filter({ hasText: text }).waitFor();
  }

  /** Presses a button of the dialog that holds `text`. */
  async answerDialog(text: string, button: string): Promise<void> {
    const dialog = this.page.locator('.monaco-dialog-box', { hasText: text });
    await dialog.getByRole('button', { name: button, exact: true }).click();
  }

  async file(name: string): Promise<Locator> {
    await this.showSideBar('Explorer');
    return this.page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true });
  }

  /** The rows of the Reports view. */
  async runs(): Promise<Locator> {
    await this.showSideBar('EvenKeel');
    return this.page.locator('.part.sidebar').getByRole('treeitem');
  }

  /** For an entry that answers with a question or a message. */
  async rightClick(target: Locator, entry: string): Promise<void> {
    const item = this.page.getByRole('menuitem', { name: entry, exact: true });
    const response = this.quickInput.or(this.notifications).or(this.page.getByRole('dialog')).filter({ visible: true });
    // While a window starts, a menu can lack the extension's entries, or close under the click.
    await expect(async () => {
      if (await this.page.getByRole('menu').isVisible()) await this.page.keyboard.press('Escape');
      // A tooltip under the resting pointer would cover the target for good.
      await this.page.mouse.move(0, 0);
      await target.click({ button: 'right', ...BRIEFLY });
      await item.click({ delay: 200, ...BRIEFLY });
      await item.waitFor({ state: 'hidden', ...BRIEFLY });
      await response.first().waitFor({ timeout: 20_000 });
    }).toPass(PATIENCE);
  }

  /** Runs a command from the palette. */
  async command(title: string): Promise<void> {
    await expect(async () => {
      await this.page.keyboard.press('F1');
      await this.input.fill(`>${title}`, BRIEFLY);
      await this.row(title).click(BRIEFLY);
    }).toPass(PATIENCE);
  }

  /** Presses Enter on the question whose title or placeholder holds `question`, having typed `answer`. */
  async accept(question: string, answer?: string): Promise<void> {
    await this.asked(question);
    if (answer !== undefined) await this.input.fill(answer);
    await this.input.press('Enter');
  }

  /** Clicks one of a question's choices. */
  async choose(question: string, choice: string): Promise<void> {
    await this.asked(question);
    await this.input.fill(choice);
    await this.row(choice).click();
  }

  /** Answers a file dialog, which fills in its own path only after it has opened. */
  async chooseFile(question: string, path: string): Promise<void> {
    await this.asked(question);
    await expect(this.input).not.toHaveValue('');
    await this.choices.first().waitFor();
    await expect(async () => {
      await this.input.fill(path, BRIEFLY);
      await this.input.press('Enter', BRIEFLY);
      await expect(this.quickInput.getByText(question)).toBeHidden(BRIEFLY);
    }).toPass(PATIENCE);
  }

  async asked(question: string): Promise<void> {
    const titled = this.quickInput.locator('.quick-input-title', { hasText: question });
    await titled.or(this.quickInput.getByPlaceholder(question)).filter({ visible: true }).first().waitFor();
  }

  private get input(): Locator {
    return this.quickInput.locator('.quick-input-box input');
  }

  private row(text: string): Locator {
    return this.choices.filter({ hasText: text }).first();
  }

  private sideBarTab(name: string): Locator {
    return this.page.locator('.activitybar').getByRole('tab', { name });
  }

  private async showSideBar(name: string): Promise<void> {
    const tab = this.sideBarTab(name);
    // A window that is still restoring its layout can undo the click.
    await expect(async () => {
      if ((await tab.getAttribute('aria-expanded')) !== 'true') await tab.click();
      await expect(tab).toHaveAttribute('aria-expanded', 'true', { timeout: 5000 });
    }).toPass();
  }
}
