import { defineConfig } from '@playwright/test';
import { HOST } from './test/support/launch';

export default defineConfig({
  testDir: 'test/e2e',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: 1,
  projects: [{ name: `${HOST} host` }],
  reporter: 'list',
});
