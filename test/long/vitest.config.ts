import { defineConfig } from 'vitest/config';
import { alias } from '../../electron.vite.config.ts';

export default defineConfig({
  resolve: { alias },
  test: { include: ['test/long/*.test.ts'], testTimeout: 1_800_000 },
});
