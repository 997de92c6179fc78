import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const SHARED = resolve(process.env.BANDSIGHT_SHARED ?? '../shared');

/** Why tests on real data are skipped; empty where the data is there. */
export const NO_SHARED = existsSync(resolve(SHARED, 'data'))
  ? ''
  : `no real data at ${SHARED}; set BANDSIGHT_SHARED`;
if (NO_SHARED && process.env.CI === 'true') throw new Error(NO_SHARED);

/** A suite's title, with the reason when it is skipped. */
export const onRealData = (title) => (NO_SHARED ? `${title} (skipped: ${NO_SHARED})` : title);
export const sharedData = (path) => resolve(SHARED, 'data', path);
export const reference = (name) =>
  NO_SHARED ? {} : JSON.parse(readFileSync(resolve(SHARED, 'reference', name), 'utf8'));
