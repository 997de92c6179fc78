import { defineConfig } from '@playwright/test';
import { HOST } from './test/support/launch';

/** The specs that `npm test` runs. `npm run test:long screens` runs the rest. */
const QUICK = /\b(first-start|faults)\.spec\.ts$/;

export default defineConfig({
  testDir: 'test/e2e',
  timeout: 240_000,
  expect: { timeout: 30_000 },
  workers: 1,
  metadata: { host: HOST },
  projects: [
    { name: 'quick', testMatch: QUICK },
    { name: 'long', testIgnore: QUICK },
  ],
  reporter: 'list',
});
