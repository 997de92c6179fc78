import { defineConfig } from '@playwright/test';
import config from '../../playwright.config';

export default defineConfig({
  ...config,
  projects: undefined,
  testDir: '.',
  outputDir: '../../test-results',
  timeout: 600_000,
});
