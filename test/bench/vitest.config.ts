import { defineConfig } from 'vitest/config';
import { alias } from '../../electron.vite.config.ts';

// Vitest only finds and runs the cases, one at a time. No case passes or fails on a time.
export default defineConfig({
  resolve: { alias },
  test: {
    include: ['test/bench/cases/*.ts'],
    globalSetup: 'test/bench/print-table.ts',
    fileParallelism: false,
    testTimeout: 3_600_000,
    hookTimeout: 3_600_000,
  },
});
