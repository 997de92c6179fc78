import { defineConfig } from 'vitest/config';
import { alias } from './electron.vite.config.ts';

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['test/{unit,real}/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Vitest's own default leaves a core idle, which is half of a small machine.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
