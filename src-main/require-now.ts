import { createRequire } from 'node:module';

/** Loads an addon, or a slow-loading CommonJS package at its first use rather than at the start. */
export const requireNow: NodeJS.Require = createRequire(import.meta.url);
