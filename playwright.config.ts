import { defineConfig } from '@playwright/test';
import { chromiumOptions, obtainCodeServer } from './test/support/programs';

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: 'test-results/playwright',
  reporter: [['list'], ['json', { outputFile: 'test-results/playwright.json' }]],
  // One at a time and patient: the product under test uses every core.
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: chromiumOptions() },
  projects: [
    { name: 'page', testDir: 'test/page' },
    ...(obtainCodeServer() ? [{ name: 'editor', testDir: 'test/editor' }] : []),
  ],
});
